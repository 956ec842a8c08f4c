// Spans and metrics. They hold names and outcomes, never a value or an error's text.
import {
  type Attributes,
  type Context,
  type MeterProvider,
  metrics,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { memoized } from '../../support/index.js';
import type { InnerContext, Operation } from '../operation/index.js';
import type { Outcome } from '../result/index.js';

const SCOPE = 'graphql-codegen-mcp';

/** In seconds, from the MCP semantic conventions. */
const BUCKETS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];

/** `input_required` is an answer that asks the person first. */
export type Ending = Outcome | 'input_required';

/** By the same conventions, a call to an unknown tool is no error of the server's. */
const NOT_ERRORS: readonly Ending[] = ['ok', 'partial', 'unknown', 'input_required'];

export interface Measurement {
  /** Has the new span as its current one. */
  context: Context;
  /** Gives the duration in milliseconds. */
  end: (outcome: Ending) => number;
}

/** One for each provider: an instrument from before an SDK was registered stays silent. */
const histogramsOf = /* @__PURE__ */ memoized((provider: MeterProvider) => {
  const meter = provider.getMeter(SCOPE);
  const create = (name: string, description: string) =>
    meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries: BUCKETS } });
  return {
    tool: create('mcp.server.operation.duration', 'Duration of a tool call'),
    operation: create('graphql_codegen_mcp.operation.duration', 'Duration of a GraphQL operation, with retries'),
  };
});

/** An unknown tool has no name here: a client could make up a new time series with each call. */
export function measureTool(name: string | undefined, { requestId }: InnerContext, parent: Context): Measurement {
  const attributes = name
    ? { 'mcp.method.name': 'tools/call', 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name }
    : { 'mcp.method.name': 'tools/call', 'rpc.response.status_code': '-32602' };
  const ofSpan = requestId === undefined ? {} : { 'jsonrpc.request.id': String(requestId) };
  return measure('tool', name ? `tools/call ${name}` : 'tools/call', parent, attributes, ofSpan);
}

export function measureOperation({ type, name }: Operation, parent: Context): Measurement {
  const attributes = { 'graphql.operation.type': type, 'graphql.operation.name': name };
  return measure('operation', `${type} ${name}`, parent, attributes, {});
}

/** `ofSpan` are the attributes with too many values for a metric. */
function measure(
  subject: 'tool' | 'operation',
  name: string,
  parent: Context,
  attributes: Attributes,
  ofSpan: Attributes,
): Measurement {
  const startedAt = performance.now();
  const kind = subject === 'tool' ? SpanKind.SERVER : SpanKind.CLIENT;
  const span = trace.getTracer(SCOPE).startSpan(name, { kind, attributes: Object.assign(ofSpan, attributes) }, parent);
  const context = trace.setSpan(parent, span);

  function end(outcome: Ending): number {
    const durationMs = performance.now() - startedAt;
    const ending: Attributes = { 'graphql_codegen_mcp.outcome': outcome };
    if (!NOT_ERRORS.includes(outcome)) {
      ending['error.type'] = subject === 'tool' ? 'tool_error' : outcome;
      span.setStatus({ code: SpanStatusCode.ERROR });
    }
    span.setAttributes(ending).end();
    const histogram = histogramsOf(metrics.getMeterProvider())[subject];
    histogram.record(durationMs / 1000, Object.assign(ending, attributes), context);
    return durationMs;
  }
  return { context, end };
}
