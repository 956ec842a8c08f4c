// W3C trace context, in and out. It must pass through with no SDK, and so with no propagator registered.
import { type Context, context as contexts, defaultTextMapSetter, propagation, trace } from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import type { InnerContext } from '../operation/index.js';

const w3c = /* @__PURE__ */ new W3CTraceContextPropagator();

/** Printable, and within the size that W3C Baggage asks everyone to carry. */
const HEADER_VALUE = /^[\x20-\x7e]{1,8192}$/;

/** Holds the caller's `baggage` as it came, apart from the program's own, which only its propagator may send. */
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
  function text(name: string): string | undefined {
    const value = read(name);
    return typeof value === 'string' && HEADER_VALUE.test(value) ? value : undefined;
  }
  const context = w3c.extract(base, text, { get: (_, name) => text(name), keys: () => [] });
  return context === base ? undefined : context.setValue(Symbol.for(BAGGAGE), text('baggage'));
}

export function outgoingHeaders(context: Context): Record<string, string> {
  const headers: Record<string, string> = {};
  w3c.inject(context, headers, defaultTextMapSetter);
  const baggage = context.getValue(Symbol.for(BAGGAGE));
  if (typeof baggage === 'string') headers.baggage = baggage;
  // A registered propagator adds its own formats, and has the last word.
  propagation.inject(context, headers);
  return headers;
}
