// Remembers whom the API has told to wait. Times are by `performance.now()`.
import type { Throttling } from '../http/index.js';

/** A wait that is only inferred may be far too long, as when a bucket refills long before its reset. */
const FIRST_INFERRED_MS = 10_000;
const FIRST_UNNAMED_MS = 1000;
const LONGEST_UNNAMED_MS = 60_000;

/** How often the others look whether the call that is trying has got through. */
const TRIAL_CHECK_MS = 100;
const MAX_HOLDS = 10_000;

interface Hold {
  since: number;
  until: number;
  /** The length of an inferred one, which a trial follows. It is 0 for `Retry-After`. */
  inferredMs: number;
  trialUntil: number;
}

export class Holds {
  /** The oldest comes first. */
  readonly #holds = new Map<string, Hold>();

  /** This spares the calls working out their keys. */
  get isEmpty(): boolean {
    return this.#holds.size === 0;
  }

  /** How long a call must wait before it asks again. A call's own retry waits only for `Retry-After`. */
  waitMs(key: string, isRetry: boolean): number {
    const [hold, now] = [this.#holds.get(key), performance.now()];
    if (!hold || (isRetry && hold.inferredMs > 0)) return 0;
    return hold.trialUntil > now ? TRIAL_CHECK_MS : Math.max(hold.until - now, 0);
  }

  /** A request goes. After an inferred hold it is the trial, and the others wait for its answer. */
  start(key: string): void {
    const [hold, now] = [this.#holds.get(key), performance.now()];
    if (hold && hold.until <= now) hold.trialUntil = now + Math.min(hold.inferredMs, FIRST_INFERRED_MS);
  }

  /** A request has ended. One that went before the hold began says nothing about it. */
  end(key: string, startedAt: number, gotThrough: boolean): void {
    const hold = this.#holds.get(key);
    if (!hold || startedAt < hold.since) return;
    if (gotThrough) this.#holds.delete(key);
    else hold.trialUntil = 0;
  }

  add(key: string, startedAt: number, { waitMs, isRetryAfter }: Throttling): void {
    const [last, now] = [this.#holds.get(key), performance.now()];
    // Of the calls that are refused together, only the first counts.
    if (last && startedAt < last.until && !(isRetryAfter && now + (waitMs ?? 0) > last.until)) return;
    const doubled = Math.max(2 * (last?.inferredMs ?? 0), waitMs ? FIRST_INFERRED_MS : FIRST_UNNAMED_MS);
    const inferredMs = isRetryAfter ? 0 : Math.min(doubled, waitMs ?? LONGEST_UNNAMED_MS);
    this.#holds.delete(key);
    this.#holds.set(key, { since: now, until: now + (inferredMs || (waitMs ?? 0)), inferredMs, trialUntil: 0 });
    if (this.#holds.size > MAX_HOLDS) this.#holds.delete(this.#holds.keys().next().value as string);
  }
}
