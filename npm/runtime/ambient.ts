import type { CallContext } from './caller.js';

type ContextSource = () => CallContext | undefined;

/** A global, so that the ESM and CommonJS copies of this package agree on who is calling. */
const SOURCE = 'graphql-codegen-mcp.contextSource';

const globals = globalThis as Record<symbol, ContextSource | undefined>;

/** Tells every runtime in the process where to find the current call, such as in an `AsyncLocalStorage`. */
export function setContextSource(source: ContextSource): void {
  globals[Symbol.for(SOURCE)] = source;
}

export function ambientContext(): CallContext | undefined {
  return globals[Symbol.for(SOURCE)]?.();
}
