export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Kept from the import, so that a call which waits for no time ends under a test's fake timers too. */
const schedule: (run: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** Resolves after the I/O that is ready has been handled. */
export function afterIo(): Promise<void> {
  return new Promise((resolve) => schedule(resolve));
}
