import { sleep } from '../../support/index.js';

const SIGNALS = ['SIGTERM', 'SIGINT'] as const;
/** Nobody may be reading stderr. */
const MAX_FLUSH_MS = 500;

/** Shared by the servers of a process, so that the first to drain does not cut off the others. */
const closers = new Set<() => Promise<void>>();

/** Has `close` run on SIGTERM or SIGINT. The function returned runs it sooner; either way it runs once. */
export function closeOnSignal(close: () => Promise<void>): () => Promise<void> {
  let closing: Promise<void> | undefined;
  function closeOnce(): Promise<void> {
    closing ??= close().finally(() => {
      closers.delete(closeOnce);
      if (closers.size === 0) stopListening();
    });
    return closing;
  }
  // First in line, to see the application's `once` listeners before they remove themselves.
  if (closers.size === 0) for (const signal of SIGNALS) process.prependListener(signal, closeAllAndExit);
  closers.add(closeOnce);
  return closeOnce;
}

async function closeAllAndExit(signal: NodeJS.Signals): Promise<void> {
  // With no listener left, a second signal ends the process at once.
  stopListening();
  const applicationListens = process.listenerCount(signal) > 0;
  await Promise.allSettled(Array.from(closers, (close) => close()));
  if (applicationListens) return;
  // `process.exit` drops what a pipe has not taken yet, audit records included.
  await Promise.race([new Promise((resolve) => process.stderr.write('', resolve)), sleep(MAX_FLUSH_MS)]);
  process.exit();
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, closeAllAndExit);
}
