import { sleep } from '../../support/index.js';

const POLL_MS = 10;

/** Resolves when `condition` holds, or at the deadline, which is on the clock of `performance.now`. */
export async function waitUntil(condition: () => boolean, deadline: number): Promise<void> {
  while (!condition() && performance.now() < deadline) await sleep(POLL_MS);
}
