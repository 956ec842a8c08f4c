// Bounds what waits, in number and in bytes. Whoever has most gives way, so that one owner cannot crowd out the others.
import type { Signal } from './signal.js';

export interface RoomLimits {
  maxWaiting: number;
  maxWaitingBytes: number;
  /** The error for one that finds no room. */
  full(): Error;
}

export interface Entrant {
  owner: string;
  /** What it keeps in memory while it waits. */
  bytes: number;
  signal: Signal;
  /** When the signal is aborted at the latest, by `performance.now()`. */
  endsAt: number;
}

export interface Seat {
  entrant: Entrant;
  /** Resolves after `call`. Before that, it may reject with `full()` or the signal's reason. */
  called: Promise<void>;
  call(): void;
  refuse(error: unknown): void;
}

/** `onLeave` runs as soon as the wait is over, however it ends, but never before the seat is returned. */
export type WaitingRoom = (entrant: Entrant, onLeave?: (seat: Seat) => void) => Seat;

interface Share {
  seats: Seat[];
  bytes: number;
}

export function createWaitingRoom({ maxWaiting, maxWaitingBytes, full }: RoomLimits): WaitingRoom {
  const shares = new Map<string, Share>();
  let waiting = 0;
  let waitingBytes = 0;

  function makeRoom({ owner, bytes }: Entrant): void {
    const isCrowded = (): boolean => waiting >= maxWaiting;
    const isFull = (): boolean => isCrowded() || waitingBytes + bytes > maxWaitingBytes;
    if (isFull()) dropOverdue();
    while (isFull()) {
      const sizeOf = (share: Share): number => (isCrowded() ? share.seats.length : share.bytes);
      const own = shares.get(owner);
      const largest = greatest(shares.values(), sizeOf);
      const ownSize = (own ? sizeOf(own) : 0) + (isCrowded() ? 1 : bytes);
      if (!largest || sizeOf(largest) <= ownSize) throw full();
      greatest(largest.seats, ({ entrant }) => (isCrowded() ? 0 : entrant.bytes))?.refuse(full());
    }
  }

  /** When its client leaves, workerd drops a request with its timers, so that nothing else would free the seat. */
  function dropOverdue(): void {
    const now = performance.now();
    for (const { seats } of shares.values()) {
      for (const seat of seats.filter(({ entrant }) => entrant.endsAt < now)) seat.refuse(full());
    }
  }

  return (entrant, onLeave) => {
    const { owner, bytes, signal } = entrant;
    signal.throwIfAborted();
    makeRoom(entrant);
    const share = shares.get(owner) ?? { seats: [], bytes: 0 };

    function leave(): void {
      const index = share.seats.indexOf(seat);
      if (index < 0) return;
      share.seats.splice(index, 1);
      if (share.seats.length === 0) shares.delete(owner);
      count(-1);
      onLeave?.(seat);
    }

    function count(change: 1 | -1): void {
      waiting += change;
      waitingBytes += change * bytes;
      share.bytes += change * bytes;
    }

    let settle: { resolve(): void; reject(error: unknown): void };
    const abort = (): void => seat.refuse(signal.reason);
    const seat: Seat = {
      entrant,
      // Another request may end the wait, and on workerd it must not touch this one's signal.
      called: new Promise<void>((resolve, reject) => {
        settle = { resolve, reject };
      }).finally(() => signal.removeEventListener('abort', abort)),
      call() {
        leave();
        settle.resolve();
      },
      refuse(error) {
        leave();
        settle.reject(error);
      },
    };
    signal.addEventListener('abort', abort);
    shares.set(owner, share);
    share.seats.push(seat);
    count(1);
    return seat;
  };
}

/** The last of equals. */
function greatest<T>(items: Iterable<T>, sizeOf: (item: T) => number): T | undefined {
  let found: T | undefined;
  for (const item of items) if (found === undefined || sizeOf(item) >= sizeOf(found)) found = item;
  return found;
}
