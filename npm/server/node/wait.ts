// A test's fake timers stop the global `performance`, and not this one.
import { performance } from 'node:perf_hooks';
import { sleep } from '../../support/index.js';

const POLL_MS = 10;

/** The clock of a server that stops. */
export function now(): number {
  return performance.now();
}

/** Resolves when `condition` holds, or at the deadline, which is on the clock of `now`. */
export async function waitUntil(condition: () => boolean, deadline: number): Promise<void> {
  while (!condition() && now() < deadline) await sleep(POLL_MS);
}
