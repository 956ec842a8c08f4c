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
import type { InnerContext, Operation } from '../operation/index.js';
import type { Outcome } from '../result/index.js';

const SCOPE = 'graphql-codegen-mcp';

/** In seconds, from the MCP semantic conventions. */
const BUCKETS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];

/** `input_required` is an answer that asks the person first. */
type Ending = Outcome | 'input_required';

/** By the same conventions, a call to an unknown tool is no error of the server's. */
const NOT_ERRORS: readonly Ending[] = ['ok', 'partial', 'unknown', 'input_required'];

export interface Measurement {
  /** Has the new span as its current one. */
  context: Context;
  /** Gives the duration in milliseconds. */
  end: (outcome: Ending) => number;
}

interface Subject {
  spanName: string;
  kind: SpanKind;
  histogram: keyof Histograms;
  attributes: Attributes;
  /** Those with too many values for a metric. */
  spanAttributes?: Attributes;
  /** Stands for every failure in `error.type`, in place of the outcome. */
  errorType?: string;
}

type Histograms = Record<'tool' | 'operation', Histogram>;

export function measureTool(toolName: string, call: InnerContext, parent: Context): Measurement {
  return measure(parent, {
    spanName: `tools/call ${toolName}`,
    kind: SpanKind.SERVER,
    histogram: 'tool',
    attributes: {
      'mcp.method.name': 'tools/call',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': toolName,
    },
    spanAttributes: requestAttributes(call),
    errorType: 'tool_error',
  });
}

/** Leaves out the name: a client could make up a new time series with each call. */
export function measureUnknownTool(call: InnerContext, parent: Context): Measurement {
  return measure(parent, {
    spanName: 'tools/call',
    kind: SpanKind.SERVER,
    histogram: 'tool',
    attributes: { 'mcp.method.name': 'tools/call', 'rpc.response.status_code': '-32602' },
    spanAttributes: requestAttributes(call),
  });
}

function requestAttributes({ requestId }: InnerContext): Attributes {
  return requestId === undefined ? {} : { 'jsonrpc.request.id': String(requestId) };
}

export function measureOperation({ type, name }: Operation, parent: Context): Measurement {
  return measure(parent, {
    spanName: `${type} ${name}`,
    kind: SpanKind.CLIENT,
    histogram: 'operation',
    attributes: { 'graphql.operation.type': type, 'graphql.operation.name': name },
  });
}

function measure(parent: Context, subject: Subject): Measurement {
  const { spanName, kind, histogram, attributes, spanAttributes, errorType } = subject;
  const startedAt = performance.now();
  const span = trace
    .getTracer(SCOPE)
    .startSpan(spanName, { kind, attributes: Object.assign({}, attributes, spanAttributes) }, parent);
  const context = trace.setSpan(parent, span);

  function end(outcome: Ending): number {
    const durationMs = performance.now() - startedAt;
    const ending: Attributes = { 'graphql_codegen_mcp.outcome': outcome };
    if (!NOT_ERRORS.includes(outcome)) {
      ending['error.type'] = errorType ?? outcome;
      span.setStatus({ code: SpanStatusCode.ERROR });
    }
    span.setAttributes(ending).end();
    histograms()[histogram].record(durationMs / 1000, Object.assign(ending, attributes), context);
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
