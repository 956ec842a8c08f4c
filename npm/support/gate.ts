// Lets a few run at once, and keeps the rest in a bounded queue that is fair between their owners.
import { createWaitingRoom, type Entrant, type RoomLimits, type Seat } from './waiting-room.js';

export interface GateLimits extends RoomLimits {
  maxRunning: number;
}

/**
 * The right to run, until `leave` or `endsAt`. It lapses because its holder may never come back: a user's `fetch` may
 * ignore its signal, and workerd drops a request whose client has left without running its `finally`.
 */
export interface Place {
  endsAt: number;
}

export interface Gate {
  /** A place, if one is free. */
  tryEnter(endsAt: number): Place | undefined;
  /** A place, when its turn comes. Before that, it may reject with `full()` or the signal's reason. */
  enter(entrant: Entrant): Promise<Place>;
  leave(place: Place): void;
  /** Waits with no place, within the queue's bounds. It rejects as `enter` does. */
  pause(entrant: Entrant, ms: number): Promise<void>;
}

/** How often one that waits looks for lapsed places. */
const LAPSE_CHECK_MS = 1000;

export function createGate(limits: GateLimits): Gate {
  const takeSeat = createWaitingRoom(limits);
  const places = new Set<Place>();
  /** The owner whose turn is next comes first. */
  const queues = new Map<string, Set<Seat>>();

  function tryEnter(endsAt: number): Place | undefined {
    if (places.size >= limits.maxRunning) freeLapsed();
    if (places.size >= limits.maxRunning) return undefined;
    const place = { endsAt };
    places.add(place);
    return place;
  }

  async function enter(entrant: Entrant): Promise<Place> {
    const { owner, signal, endsAt } = entrant;
    signal.throwIfAborted();
    const free = tryEnter(endsAt);
    if (free) return free;

    // The copy is this wait's own, and becomes its place.
    const seat = takeSeat({ ...entrant }, dequeue);
    queues.set(owner, (queues.get(owner) ?? new Set<Seat>()).add(seat));
    const timer = setInterval(freeLapsed, LAPSE_CHECK_MS);
    await seat.called.finally(() => clearInterval(timer));
    return seat.entrant;
  }

  function dequeue(seat: Seat): void {
    const queue = queues.get(seat.entrant.owner);
    queue?.delete(seat);
    if (queue?.size === 0) queues.delete(seat.entrant.owner);
  }

  function leave(place: Place): void {
    if (!places.delete(place) || queues.size === 0) return;
    const [queue] = queues.values();
    const [seat] = queue ?? [];
    if (!queue || !seat) return;
    queues.delete(seat.entrant.owner);
    queues.set(seat.entrant.owner, queue);
    places.add(seat.entrant);
    seat.call();
  }

  function freeLapsed(): void {
    const now = performance.now();
    for (const place of places) if (place.endsAt < now) leave(place);
  }

  async function pause(entrant: Entrant, ms: number): Promise<void> {
    const seat = takeSeat(entrant);
    const timer = setTimeout(seat.call, ms);
    await seat.called.finally(() => clearTimeout(timer));
  }

  return { tryEnter, enter, leave, pause };
}
