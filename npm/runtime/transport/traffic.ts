// When a request may go to an API: there is a place for it, and the API has not told its sender to wait.
import { byteLength, createGate, type Entrant, type Place } from '../../support/index.js';
import { NoTurn } from '../errors/index.js';
import type { Answer } from '../http/index.js';
import { type Credentials, credentialKeys } from './credential-keys.js';
import type { Deadline } from './deadline.js';
import { createHolds } from './holds.js';
import type { Turns } from './retry.js';
import { isLimitOfField } from './throttling.js';

const MAX_WAITING = 1000;
const MAX_WAITING_BYTES = 32 * 1024 * 1024;

/** The most of a call's time that is kept for the API's answer. */
const MAX_RESERVED_SHARE = 0.25;

export interface Call {
  operationName: string;
  body: string;
  deadline: Deadline;
  timeoutMs: number;
  /** These two are asked only when a call waits, or someone is held. */
  owner(): string;
  credentials(): Credentials;
  /** Gives whether there were new ones, whose values `credentials` leaves out from then on. */
  findPerCallHeaders(): Promise<boolean>;
}

/** All that goes to one API. */
export type Traffic = (call: Call) => Turns;

export function createTraffic(maxConcurrency: number): Traffic {
  const holds = createHolds();
  /** A moving average of how long the API takes. */
  let usualMs = 0;
  const queueMs = (): number => Math.min((usualMs * MAX_WAITING) / maxConcurrency, 60_000);
  const { tryEnter, enter, leave, pause } = createGate({
    maxRunning: maxConcurrency,
    maxWaiting: MAX_WAITING,
    maxWaitingBytes: MAX_WAITING_BYTES,
    full: () => new NoTurn('full', queueMs()),
  });

  /** A limit on one field holds only the operation that met it. */
  function keysOf(call: Call): { all: string[]; operation: string[] } {
    const all = credentialKeys(call.credentials());
    return { all, operation: all.map((key) => `${key} ${call.operationName}`) };
  }

  function heldUntil(call: Call): number {
    if (holds.isEmpty()) return 0;
    const { all, operation } = keysOf(call);
    return holds.endOf([...all, ...operation]);
  }

  async function waitForPlace(call: Call, pauseMs: number): Promise<Place> {
    const { signal, endsAt } = call.deadline;
    const entrant: Entrant = { owner: call.owner(), bytes: byteLength(call.body), signal, endsAt };
    // A request with no time left for its answer would only load the API, and leave a write in doubt.
    const lastStart = (): number => endsAt - Math.min(usualMs, call.timeoutMs * MAX_RESERVED_SHARE);
    let pausedUntil = 0;
    const isHeld = (): boolean => heldUntil(call) > Math.max(pausedUntil, performance.now());

    if (pauseMs > 0) {
      pausedUntil = performance.now() + pauseMs;
      await pause(entrant, pauseMs);
    }
    for (;;) {
      while (isHeld()) {
        pausedUntil = heldUntil(call);
        const waitMs = pausedUntil - performance.now();
        if (pausedUntil >= lastStart()) throw new NoTurn('held', waitMs);
        await pause(entrant, waitMs);
      }
      const place = await enter(entrant);
      const isLate = performance.now() > lastStart();
      if (!isLate && !isHeld()) return place;
      leave(place);
      if (!isHeld()) throw new NoTurn('late', queueMs());
    }
  }

  function learn(call: Call, answer: Answer, tookMs: number): void {
    const { status, headers, json, isThrottled, waitMs } = answer;
    if (!isThrottled && status < 500) usualMs += usualMs === 0 ? tookMs : (tookMs - usualMs) / 8;
    else if (waitMs) void hold(call, isLimitOfField(status, headers, json) ? 'operation' : 'all', waitMs);
  }

  async function hold(call: Call, extent: 'all' | 'operation', waitMs: number): Promise<void> {
    const endsAt = performance.now() + waitMs;
    holds.add(keysOf(call)[extent], waitMs);
    if (await call.findPerCallHeaders()) holds.add(keysOf(call)[extent], endsAt - performance.now());
  }

  return (call) => async (pauseMs, attempt) => {
    const isDue = pauseMs === 0 && (holds.isEmpty() || heldUntil(call) <= performance.now());
    const place = (isDue && tryEnter(call.deadline.endsAt)) || (await waitForPlace(call, pauseMs));
    try {
      const startedAt = performance.now();
      const answer = await attempt();
      // Before the place is passed on, so that the next call sees a hold.
      learn(call, answer, performance.now() - startedAt);
      return answer;
    } finally {
      leave(place);
    }
  };
}
