// When a request may go to an API: its budget has room, and it has not told the request's sender to wait.
import { createBudget, FREE_INPUT_BYTES, type Lease, parsedCost } from '../../support/index.js';
import { NoTurn } from '../errors/index.js';
import type { Answer } from '../http/index.js';
import { type Caller, callerKey, ownerKey } from '../operation/index.js';
import { type Deadline, pause } from './deadline.js';
import { Holds } from './holds.js';
import type { Turns } from './retry.js';
import { isCredentialName } from './secrets.js';
import { isLimitOfField } from './throttling.js';

const MAX_WAITING = 1000;
const MAX_BYTES = 48 * 1024 * 1024;

/** The most of a call's time that is kept for the API's answer. */
const MAX_RESERVED_SHARE = 0.25;

export interface Call {
  operationName: string;
  body: string;
  deadline: Deadline;
  timeoutMs: number;
  caller: Caller;
  /** Names the credentials that the options give. */
  account: string;
  /** Whether they can differ by caller. */
  isPerCaller: boolean;
}

/** All that goes to one API. `work` makes a call's attempts. */
export type Traffic = (call: Call, work: (inTurn: Turns) => Promise<Answer>) => Promise<Answer>;

export function createTraffic(maxConcurrency: number): Traffic {
  const budget = createBudget({ places: maxConcurrency, waiting: MAX_WAITING, bytes: MAX_BYTES });
  const holds = new Holds();
  /** A moving average of how long the API takes. */
  let usualMs = 0;
  const queueMs = (): number => Math.min((usualMs * MAX_WAITING) / maxConcurrency, 60_000);
  const heldKeys = (call: Call): string[] => (holds.isEmpty ? [] : keysOf(call));

  /** Resolves in the turn in which it finds no hold, so that only one call is the trial. */
  async function waitForPlace(call: Call, lease: Lease, isRetry: boolean): Promise<void> {
    const { signal, endsAt } = call.deadline;
    // A request with no time left for its answer would only load the API, and leave a write in doubt.
    const lastStart = (): number => endsAt - Math.min(usualMs, call.timeoutMs * MAX_RESERVED_SHARE);
    const heldMs = (): number => Math.max(0, ...heldKeys(call).map((key) => holds.waitMs(key, isRetry)));

    for (;;) {
      for (let waitMs = heldMs(); waitMs > 0; waitMs = heldMs()) {
        if (performance.now() + waitMs >= lastStart()) throw new NoTurn('held', waitMs);
        await pause(waitMs, signal);
        signal.throwIfAborted();
      }
      const queued = lease.enter(signal);
      if (!queued) break;
      await queued;
      if (heldMs() > 0) lease.leave();
      else if (performance.now() > lastStart()) throw new NoTurn('late', queueMs());
      else break;
    }
    for (const key of heldKeys(call)) holds.start(key);
  }

  function learn(call: Call, answer: Answer | undefined, startedAt: number): void {
    const gotThrough = answer !== undefined && !answer.isThrottled && answer.status < 500;
    const tookMs = performance.now() - startedAt;
    if (gotThrough) usualMs += usualMs === 0 ? tookMs : (tookMs - usualMs) / 8;
    const isRefusal = answer && !gotThrough && (answer.isThrottled || answer.isRetryAfter);
    const isOfField = isRefusal && isLimitOfField(answer.status, answer.headers, answer.json);
    const [all, field] = isRefusal ? keysOf(call) : heldKeys(call);
    if (!all || !field) return;
    holds.end(all, startedAt, gotThrough || isOfField === true);
    holds.end(field, startedAt, gotThrough);
    if (isRefusal) holds.add(isOfField ? field : all, startedAt, answer);
  }

  return async (call, work) => {
    const lease = budget(ownerKey(call.caller), call.deadline.endsAt);
    try {
      if (!lease?.keep(costOf(call))) throw new NoTurn('full', queueMs());
      return await work(async (isRetry, attempt) => {
        await waitForPlace(call, lease, isRetry);
        const startedAt = performance.now();
        let answer: Answer | undefined;
        try {
          answer = await attempt(lease);
          return answer;
        } finally {
          // Before the place is passed on, so that the next call sees a hold.
          learn(call, answer, startedAt);
          lease.leave();
        }
      });
    } finally {
      lease?.end();
    }
  };
}

/** A large input counts twice, since a call keeps both its arguments and the text that it sends. */
function costOf({ body }: Call): number {
  const parsed = parsedCost(body);
  return parsed > FREE_INPUT_BYTES ? 2 * parsed : parsed;
}

/** The key of a hold on the whole API, and that of a limit on a field, which holds only its caller and operation. */
function keysOf({ caller, account, isPerCaller, operationName }: Call): string[] {
  // One who is not signed in here may still bring a key for the API.
  const brought = ownerKey(caller) ? [] : [...(caller.headers ?? [])].filter(([name]) => isCredentialName(name));
  const who = callerKey(caller) + JSON.stringify(brought);
  return [isPerCaller ? `${account} ${who}` : account, `${account} ${who} ${operationName}`];
}
