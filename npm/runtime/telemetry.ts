// Spans and metrics. They hold names and outcomes, never a value or an error's text.
import {
  type Attributes,
  type Context,
  type Histogram,
  type MeterProvider,
  metrics,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import type { Operation } from './module/types.js';
import type { Outcome } from './tool-result.js';

const SCOPE = 'graphql-codegen-mcp';

/** In seconds, from the MCP semantic conventions. */
const BUCKETS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];

export interface Measurement {
  /** Has the new span as its current one. */
  context: Context;
  /** Gives the duration in milliseconds. */
  end: (outcome: Outcome) => number;
}

interface Subject {
  spanName: string;
  kind: SpanKind;
  histogram: keyof Histograms;
  attributes: Attributes;
  /** Stands for every failure in `error.type`, in place of the outcome. */
  errorType?: string;
}

type Histograms = Record<'tool' | 'operation', Histogram>;

export function measureTool(toolName: string, parent: Context): Measurement {
  return measure(parent, {
    spanName: `tools/call ${toolName}`,
    kind: SpanKind.SERVER,
    histogram: 'tool',
    attributes: {
      'mcp.method.name': 'tools/call',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': toolName,
    },
    errorType: 'tool_error',
  });
}

export function measureOperation({ type, name }: Operation, parent: Context): Measurement {
  return measure(parent, {
    spanName: `${type} ${name}`,
    kind: SpanKind.CLIENT,
    histogram: 'operation',
    attributes: { 'graphql.operation.type': type, 'graphql.operation.name': name },
  });
}

function measure(parent: Context, { spanName, kind, histogram, attributes, errorType }: Subject): Measurement {
  const startedAt = performance.now();
  const span = trace.getTracer(SCOPE).startSpan(spanName, { kind, attributes }, parent);
  const context = trace.setSpan(parent, span);

  function end(outcome: Outcome): number {
    const durationMs = performance.now() - startedAt;
    const ending: Attributes = { 'graphql_codegen_mcp.outcome': outcome };
    if (outcome !== 'ok' && outcome !== 'partial') {
      ending['error.type'] = errorType ?? outcome;
      span.setStatus({ code: SpanStatusCode.ERROR });
    }
    span.setAttributes(ending).end();
    histograms()[histogram].record(durationMs / 1000, { ...attributes, ...ending }, context);
    return durationMs;
  }
  return { context, end };
}

let current: { provider: MeterProvider; histograms: Histograms } | undefined;

/** Made again when the provider changes: an instrument from before an SDK was registered stays silent. */
function histograms(): Histograms {
  const provider = metrics.getMeterProvider();
  if (current?.provider !== provider) {
    const meter = provider.getMeter(SCOPE);
    const create = (name: string, description: string): Histogram =>
      meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries: BUCKETS } });
    const tool = create('mcp.server.operation.duration', 'Duration of a tool call');
    const operation = create('graphql_codegen_mcp.operation.duration', 'Duration of a GraphQL operation, with retries');
    current = { provider, histograms: { tool, operation } };
  }
  return current.histograms;
}
