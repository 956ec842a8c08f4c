// Lets code that a handler reaches act as the caller, with no argument passed down.
import { AsyncLocalStorage } from 'node:async_hooks';
import { type CallContext, type Operation, setContextSource } from '../runtime/index.js';

export interface CurrentCall extends CallContext {
  /** Throws for an operation that this handler may not send, whatever its runtime allows. */
  permit: (operation: Operation) => void;
}

/** A global, since the ESM and CommonJS copies of this package share one context source. */
const STORAGE = 'graphql-codegen-mcp.currentCall';

export function runAs<Result>(call: CurrentCall, run: () => Result): Result {
  const globals = globalThis as Record<symbol, AsyncLocalStorage<CurrentCall> | undefined>;
  const storage = globals[Symbol.for(STORAGE)] ?? new AsyncLocalStorage();
  globals[Symbol.for(STORAGE)] = storage;
  setContextSource(() => storage.getStore());
  return storage.run(call, run);
}
