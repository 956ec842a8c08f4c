// W3C trace context, in and out. The OpenTelemetry API has no propagator of its own, and this must work with no SDK.
import {
  type Context,
  context as contexts,
  createTraceState,
  isSpanContextValid,
  propagation,
  type SpanContext,
  trace,
} from '@opentelemetry/api';
import type { InnerContext } from '../operation/index.js';

const TRACEPARENT = /^(?!ff)[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})(?:-|$)/;

/** Printable, and within the size that W3C Baggage asks everyone to carry. */
const HEADER_VALUE = /^[\x20-\x7e]{1,8192}$/;

/** Holds the caller's `baggage` as it came. */
const BAGGAGE = 'graphql-codegen-mcp.baggage';

/** The parent of a call's span: the one in `_meta`, else the active one, else the one in the caller's headers. */
export function incomingTrace({ meta, caller }: InnerContext): Context {
  const active = contexts.active();
  // HTTP instrumentation has already made the active span a child of the one in the headers.
  const headers = trace.getSpanContext(active) ? undefined : caller?.headers;
  const inMeta = meta?.traceparent ? extract(active, (name) => meta[name]) : undefined;
  return inMeta ?? (headers?.has('traceparent') ? extract(active, (name) => headers.get(name)) : undefined) ?? active;
}

function extract(base: Context, read: (name: string) => unknown): Context | undefined {
  const text = (name: string): string | undefined => {
    const value = read(name);
    return typeof value === 'string' && HEADER_VALUE.test(value) ? value : undefined;
  };
  const [, traceId, spanId, flags] = TRACEPARENT.exec(text('traceparent') ?? '') ?? [];
  if (!traceId || !spanId || !flags) return undefined;

  const traceState = createTraceState(text('tracestate'));
  const parent: SpanContext = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), traceState, isRemote: true };
  if (!isSpanContextValid(parent)) return undefined;
  return trace.setSpanContext(base, parent).setValue(Symbol.for(BAGGAGE), text('baggage'));
}

export function outgoingHeaders(context: Context): Record<string, string> {
  const headers: Record<string, string> = {};
  const span = trace.getSpanContext(context);
  if (span && isSpanContextValid(span)) {
    headers.traceparent = `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`;
    const tracestate = span.traceState?.serialize();
    if (tracestate) headers.tracestate = tracestate;
  }
  const baggage = context.getValue(Symbol.for(BAGGAGE));
  if (typeof baggage === 'string') headers.baggage = baggage;
  // A registered propagator adds its own formats, and has the last word.
  propagation.inject(context, headers);
  return headers;
}
