import { setFlagsFromString } from 'node:v8';

/** Roughly the bytes of WebAssembly that a function runs before V8 optimizes it. Node 20's default is 1.8 million. */
const TIERING_BUDGET = 1_000_000_000;

/**
 * A run is over before optimized code can help it, and on two cores the optimizer's threads double its time. V8 has no
 * setting for one module, so this is for the codegen process alone, never for a user's server.
 */
export function putOffOptimizing(): void {
  // Bun does not run on V8.
  if (!process.versions.bun) setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
}
