// Counts each caller's calls in windows that follow the clock, so that processes agree on them without a word.
import type { Api } from '../../runtime/call/index.js';
import { messageOf, OperationError } from '../../runtime/errors/index.js';
import { callerKey } from '../../runtime/operation/index.js';
import { log, sha256 } from '../../support/index.js';
import type { HandlerSettings } from '../options.js';
import { countIn, type Store } from '../store.js';

/** In one window. A caller beyond them starts all counts anew, which errs on the side of letting calls pass. */
const MAX_CALLERS = 50_000;
/** How long a store that failed is left alone, so that calls do not each wait for it. */
const REST_MS = 5000;
/** A count outlasts its window by this much, for a process whose clock is behind. */
const CLOCK_SKEW_MS = 10_000;

export function createRateLimit({ rateLimit, store }: Pick<HandlerSettings, 'rateLimit' | 'store'>): Api['admit'] {
  if (!rateLimit) return () => undefined;
  const { calls, windowMs } = rateLimit;
  /** This process's own, which stand alone when there is no store, or it is down. */
  const counts = new Map<string, number>();
  let windowEndsAt = 0;
  let restsUntil = 0;

  function refusal(name: string, endsAt: number): OperationError {
    const waitSeconds = Math.max(Math.ceil((endsAt - Date.now()) / 1000), 1);
    const what = `${name} is over this caller's limit of ${calls} call${calls > 1 ? 's' : ''} in ${windowMs / 1000} s.`;
    return new OperationError('busy', `${what} Nothing was sent. Try again in ${waitSeconds} s.`);
  }

  async function admitShared(shared: Store, name: string, key: string, endsAt: number): Promise<void> {
    // A digest, so that the store learns of no one who they are.
    const sharedKey = `calls:${await sha256(key)}:${windowMs}:${endsAt}`;
    const ttlMs = Math.max(endsAt - Date.now(), 0) + CLOCK_SKEW_MS;
    const count = await countIn(shared, sharedKey, ttlMs).catch(rest);
    if (count > calls) throw refusal(name, endsAt);
  }

  function rest(error: unknown): number {
    if (Date.now() >= restsUntil) log(`The \`store\` failed, so this process counts calls alone: ${messageOf(error)}`);
    restsUntil = Date.now() + REST_MS;
    return 0;
  }

  return (name, caller) => {
    const now = Date.now();
    const endsAt = now - (now % windowMs) + windowMs;
    if (endsAt !== windowEndsAt || counts.size > MAX_CALLERS) counts.clear();
    windowEndsAt = endsAt;

    const key = callerKey(caller);
    const count = (counts.get(key) ?? 0) + 1;
    if (count > calls) throw refusal(name, endsAt);
    counts.set(key, count);
    return store && now >= restsUntil ? admitShared(store, name, key, endsAt) : undefined;
  };
}
