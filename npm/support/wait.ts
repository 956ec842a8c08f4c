import type { Signal } from './signal.js';

/** Ends early when the signal is aborted. */
export function sleep(ms: number, signal?: Signal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);

    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
  });
}

/** Kept from the import, so that a call which waits for no time ends under a test's fake timers too. */
const schedule: (run: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** Resolves after the I/O that is ready has been handled. */
export function afterIo(): Promise<void> {
  return new Promise((resolve) => schedule(resolve));
}
