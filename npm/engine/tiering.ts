import { setFlagsFromString } from 'node:v8';

/**
 * A run is over before optimized WebAssembly can help it. Counting toward it slows the code by a tenth, and on two
 * cores the optimizer's threads double the time. V8 has no setting for one module, so its defaults are put back after.
 */
export function withoutOptimizing<T>(run: () => T): T {
  // Bun does not run on V8, and a user's own flags stand.
  if (process.versions.bun || process.execArgv.some((flag) => /wasm.*tier|liftoff/.test(flag))) return run();
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  try {
    return run();
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering --wasm-tier-up');
  }
}
