// What a deployment's processes share: counters that expire. They count each caller's calls, and each ticket's uses.
import { withDeadline } from '../runtime/transport/index.js';

export interface Store {
  /** Adds 1 to the counter at `key` in one atomic step, and gives the sum. It starts at 0, and lasts `ttlMs` or more from now. */
  increment(key: string, ttlMs: number): number | Promise<number>;
  /** Keeps a short text for at least `ttlMs`. With this and `get`, each process can tell how a confirmed call ended. */
  set?(key: string, text: string, ttlMs: number): unknown;
  get?(key: string): string | null | undefined | Promise<string | null | undefined>;
}

const TIMEOUT_MS = 1000;
const PREFIX = 'graphql-codegen-mcp:';

/** Rejects if the store fails, hangs or gives no count. */
export function countIn(store: Store, key: string, ttlMs: number): Promise<number> {
  return inTime(async () => {
    const count = await store.increment(PREFIX + key, ttlMs);
    if (Number.isInteger(count) && count >= 1) return count;
    throw new TypeError('`increment` must give a whole number from 1');
  });
}

export function keepIn(store: Store, key: string, text: string, ttlMs: number): Promise<unknown> {
  return inTime(async () => store.set?.(PREFIX + key, text, ttlMs));
}

export function readFrom(store: Store, key: string): Promise<string | null | undefined> {
  return inTime(async () => store.get?.(PREFIX + key));
}

function inTime<Answer>(work: () => Promise<Answer>): Promise<Answer> {
  const timedOut = (): Error => new Error(`it gave no answer in ${TIMEOUT_MS} ms`);
  return withDeadline({ timeoutMs: TIMEOUT_MS, signals: [], timedOut, cancelled: timedOut }, work);
}
