import { sleep } from '../../support/index.js';

/** Nobody may be reading. */
const MAX_FLUSH_MS = 500;

function ignore(): void {}

/** Node ends the process on a write to a closed stderr, unless someone listens for the error. */
export function surviveClosedStderr(): void {
  process.stderr.off('error', ignore).on('error', ignore);
}

/** `process.exit` drops what a pipe has not taken yet, audit records included. */
export async function flushStderr(): Promise<void> {
  await Promise.race([new Promise((resolve) => process.stderr.write('', resolve)), sleep(MAX_FLUSH_MS)]);
}
