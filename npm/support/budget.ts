// The places and the memory that calls share. One rule keeps them fair: a caller gets more only while some is left.
import type { Signal } from './signal.js';
import { afterIo } from './wait.js';

export interface BudgetLimits {
  /** How many calls run at once. */
  places: number;
  /** How many more may wait. */
  waiting: number;
  bytes: number;
}

/** One call's part of a budget. What may wait gives a promise only if it must, which rejects with the signal's reason. */
export interface Lease {
  /** Counts the call's input at this cost from now on, if there is room. */
  keep(bytes: number): boolean;
  enter(signal: Signal): Promise<void> | undefined;
  /** Counts more bytes of an answer. */
  read(bytes: number, signal: Signal): Promise<void> | undefined;
  /** Large answers are inflated and parsed one at a time, and other calls move on between them. */
  turnToParse(signal: Signal): Promise<void> | undefined;
  /** Frees the place and the answer's bytes. */
  leave(): void;
  end(): void;
}

/**
 * Gives nothing if too many calls wait. The owner is empty for all, where nobody signs in. A lease lapses at `endsAt`,
 * by `performance.now()`: a user's `fetch` may ignore its signal, and workerd drops a request without its `finally`.
 */
export type Budget = (owner: string, endsAt: number) => Lease | undefined;

/** An input of ordinary size is never refused for the others' sake. */
export const FREE_INPUT_BYTES = 48 * 1024;

/** An owner holds at most this many times what it leaves free: three quarters, when it is alone. */
const SHARE = 3;

/** All who have not signed in where others have. Anyone can be among them, so together they hold at most half. */
export const ANONYMOUS_OWNER = 'anonymous';

const LAPSE_CHECK_MS = 1000;

/** Enough for another call to be accepted, read and sent on. */
const TURNS_BETWEEN_PARSES = 8;

export function createBudget(limits: BudgetLimits): Budget {
  const calls = new Shares(limits.places + limits.waiting);
  const places = new Shares(limits.places);
  const memory = new Shares(limits.bytes);
  const leases = new Map<Lease, number>();
  const [entering, reading, parsing] = [new Queue(endLapsed), new Queue(endLapsed), new Queue(endLapsed)];
  /** It reads past the budget, so that one answer ends. It is chosen as it asks to: the oldest may have stalled. */
  let overdrawn: Lease | undefined;
  let parsingLapsesAt = 0;

  function endLapsed(): void {
    const now = performance.now();
    for (const [lease, endsAt] of leases) if (endsAt < now) lease.end();
  }

  function take(shares: Shares, owner: string, amount: number): boolean {
    if (!shares.fits(owner, amount)) endLapsed();
    return shares.take(owner, amount);
  }

  function startParsing(): boolean {
    if (performance.now() < parsingLapsesAt) return false;
    parsingLapsesAt = performance.now() + LAPSE_CHECK_MS;
    void endParsing();
    return true;
  }

  async function endParsing(): Promise<void> {
    for (let turn = 0; turn < TURNS_BETWEEN_PARSES; turn++) await afterIo();
    parsingLapsesAt = 0;
    parsing.advance();
  }

  return (owner, endsAt) => {
    if (!take(calls, owner, 1)) return undefined;
    let [place, input, answer] = [0, 0, 0];

    function takePlace(): boolean {
      // One that has lapsed must not block its line. Its caller finds that its time is up.
      if (!leases.has(lease)) return true;
      if (!places.take(owner, 1)) return false;
      place = 1;
      return true;
    }

    function takeRoom(bytes: number): boolean {
      if (overdrawn === lease || !leases.has(lease)) return true;
      if (memory.take(owner, bytes)) answer += bytes;
      else if (overdrawn) return false;
      else overdrawn = lease;
      return true;
    }

    const lease: Lease = {
      keep(bytes) {
        // Whatever the size limits allow must be able to pass when it is alone.
        const more = Math.min(bytes, (limits.bytes * SHARE) / (SHARE + 1)) - input;
        if (bytes <= FREE_INPUT_BYTES || more <= 0) return true;
        if (!take(memory, owner, more)) return false;
        input += more;
        return true;
      },
      enter(signal) {
        if (!places.fits(owner, 1)) endLapsed();
        return entering.wait(owner, signal, takePlace);
      },
      read: (bytes, signal) => reading.wait(owner, signal, () => takeRoom(bytes)),
      turnToParse: (signal) => parsing.wait(owner, signal, startParsing),
      leave() {
        places.give(owner, place);
        memory.give(owner, answer);
        place = answer = 0;
        if (overdrawn === lease) overdrawn = undefined;
        entering.advance();
        reading.advance();
      },
      end() {
        if (leases.delete(lease)) calls.give(owner, 1);
        memory.give(owner, input);
        input = 0;
        lease.leave();
      },
    };
    leases.set(lease, endsAt);
    return lease;
  };
}

class Shares {
  #free: number;
  readonly #held = new Map<string, number>();

  constructor(total: number) {
    this.#free = total;
  }

  /** Where nobody signs in, callers cannot be told apart, so nothing is kept from them. */
  fits(owner: string, amount: number): boolean {
    const [held, left] = [this.#held.get(owner), this.#free - amount];
    // The exception lets a call run where there is just one place.
    if (owner === ANONYMOUS_OWNER) return left >= 0 && (held ?? 0) + amount <= Math.max(left, 1);
    return left >= 0 && (held === undefined || held + amount <= SHARE * left);
  }

  take(owner: string, amount: number): boolean {
    if (!this.fits(owner, amount)) return false;
    this.give(owner, -amount);
    return true;
  }

  give(owner: string, amount: number): void {
    this.#free += amount;
    if (!owner || amount === 0) return;
    const held = (this.#held.get(owner) ?? 0) - amount;
    if (held > 0) this.#held.set(owner, held);
    else this.#held.delete(owner);
  }
}

/** Owners take turns, each in its own order. */
class Queue {
  /** The owner whose turn is next comes first. Each function says whether its wait is over. */
  readonly #lines = new Map<string, Set<() => boolean>>();
  readonly #endLapsed: () => void;
  #checkedAt = 0;

  constructor(endLapsed: () => void) {
    this.#endLapsed = endLapsed;
  }

  /** Waits until `take` succeeds. */
  wait(owner: string, signal: Signal, take: () => boolean): Promise<void> | undefined {
    if (signal.aborted) return Promise.reject(signal.reason);
    return take() ? undefined : this.#join(owner, signal, take);
  }

  async #join(owner: string, signal: Signal, take: () => boolean): Promise<void> {
    const line = this.#lines.get(owner) ?? new Set();
    const timer = setInterval(() => {
      if (performance.now() - this.#checkedAt < LAPSE_CHECK_MS / 2) return;
      this.#checkedAt = performance.now();
      this.#endLapsed();
      this.advance();
    }, LAPSE_CHECK_MS);
    let wake: () => void;
    let hasTaken = false;
    const end = (): void => {
      if (line.delete(attempt) && line.size === 0) this.#lines.delete(owner);
      wake();
    };
    function attempt(): boolean {
      hasTaken = take();
      if (hasTaken) end();
      return hasTaken;
    }

    this.#lines.set(owner, line.add(attempt));
    await new Promise<void>((resolve) => {
      wake = resolve;
      signal.addEventListener('abort', end);
    });
    // Another request may have ended the wait, and on workerd it must not touch this one's signal or timer.
    clearInterval(timer);
    signal.removeEventListener('abort', end);
    if (!hasTaken) throw signal.reason;
  }

  advance(): void {
    if (this.#lines.size === 0) return;
    // A line that moves to the back is met again.
    for (const [owner, line] of this.#lines) {
      const [first] = line;
      if (first?.() && this.#lines.delete(owner)) this.#lines.set(owner, line);
    }
  }
}
