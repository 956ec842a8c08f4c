// When a request may go to an API: its budget has room, and it has not told the request's sender to wait.
import { createBudget, FREE_INPUT_BYTES, type Lease, parsedCost, sleep } from '../../support/index.js';
import { NoTurn } from '../errors/index.js';
import type { Answer, Progress } from '../http/index.js';
import { type Caller, callerKey, type Operation, ownerKey } from '../operation/index.js';
import type { Deadline } from './deadline.js';
import { Holds } from './holds.js';
import { withRetries } from './retry.js';
import { isCredentialName } from './secrets.js';

const MAX_WAITING = 1000;
const MAX_BYTES = 48 * 1024 * 1024;

/** The most of a call's time that is kept for the API's answer. */
const MAX_RESERVED_SHARE = 0.25;

/** One operation on its way to an API. */
export interface Call {
  operation: Pick<Operation, 'toolName'>;
  caller: Caller;
  deadline: Deadline;
  timeoutMs: number;
  progress: Progress;
}

interface Request {
  body: string | Uint8Array;
  retries: number;
  /** Names the credentials that the options give. */
  account: string;
  /** Whether they can differ by caller. */
  isPerCaller: boolean;
}

/** All that goes to one API. It makes each attempt when its turn comes, and rejects with `NoTurn` if none does. */
export type Traffic = (call: Call, request: Request, attempt: (lease: Lease) => Promise<Answer>) => Promise<Answer>;

export function createTraffic(maxConcurrency: number): Traffic {
  const budget = createBudget({ places: maxConcurrency, waiting: MAX_WAITING, bytes: MAX_BYTES });
  const holds = new Holds();
  /** A moving average of how long the API takes. */
  let usualMs = 0;
  const queueMs = (): number => Math.min((usualMs * MAX_WAITING) / maxConcurrency, 60_000);
  const heldKeys = (keys: () => string[]): string[] => (holds.isEmpty ? [] : keys());

  /** Resolves in the turn in which it finds no hold, so that only one call is the trial. */
  async function waitForPlace(call: Call, keys: () => string[], lease: Lease, isRetry: boolean): Promise<void> {
    const { signal, endsAt } = call.deadline;
    // A request with no time left for its answer would only load the API, and leave a write in doubt.
    const lastStart = (): number => endsAt - Math.min(usualMs, call.timeoutMs * MAX_RESERVED_SHARE);
    const heldMs = (): number => Math.max(0, ...heldKeys(keys).map((key) => holds.waitMs(key, isRetry)));

    for (;;) {
      for (let waitMs = heldMs(); waitMs > 0; waitMs = heldMs()) {
        if (performance.now() + waitMs >= lastStart()) throw new NoTurn('held', waitMs);
        await sleep(waitMs, signal);
        signal.throwIfAborted();
      }
      const queued = lease.enter(signal);
      if (!queued) break;
      await queued;
      if (heldMs() > 0) lease.leave();
      else if (performance.now() > lastStart()) throw new NoTurn('late', queueMs());
      else break;
    }
    for (const key of heldKeys(keys)) holds.start(key);
  }

  function learn(keys: () => string[], answer: Answer | undefined, startedAt: number): void {
    const gotThrough = answer !== undefined && !answer.isThrottled && answer.status < 500;
    const tookMs = performance.now() - startedAt;
    if (gotThrough) usualMs += usualMs === 0 ? tookMs : (tookMs - usualMs) / 8;
    const isRefusal = answer && !gotThrough && (answer.isThrottled || answer.isRetryAfter);
    const [all, field] = isRefusal ? keys() : heldKeys(keys);
    if (!all || !field) return;
    holds.end(all, startedAt, gotThrough || answer?.isOfField === true);
    holds.end(field, startedAt, gotThrough);
    if (isRefusal) holds.add(answer.isOfField ? field : all, startedAt, answer);
  }

  return async (call, request, attempt) => {
    const keys = (): string[] => keysOf(call, request);
    const lease = budget(ownerKey(call.caller), call.deadline.endsAt);
    try {
      if (!lease?.keep(costOf(request))) throw new NoTurn('full', queueMs());
      return await withRetries(request.retries, call.deadline, async (isRetry) => {
        await waitForPlace(call, keys, lease, isRetry);
        const startedAt = performance.now();
        let answer: Answer | undefined;
        try {
          answer = await attempt(lease);
          return answer;
        } finally {
          // Before the place is passed on, so that the next call sees a hold.
          learn(keys, answer, startedAt);
          lease.leave();
        }
      });
    } finally {
      lease?.end();
    }
  };
}

/** A large input counts twice, since a call keeps both its arguments and the text that it sends. */
function costOf({ body }: Request): number {
  const parsed = typeof body === 'string' ? parsedCost(body) : body.length;
  return parsed > FREE_INPUT_BYTES ? 2 * parsed : parsed;
}

/** The key of a hold on the whole API, and that of a limit on a field, which holds only its caller and operation. */
function keysOf({ caller, operation }: Call, { account, isPerCaller }: Request): string[] {
  // One who is not signed in here may still bring a key for the API.
  const brought = ownerKey(caller) ? [] : [...(caller.headers ?? [])].filter(([name]) => isCredentialName(name));
  const who = callerKey(caller) + JSON.stringify(brought);
  // What anyone can provoke must not hold those who have signed in.
  return [isPerCaller || caller.isAnonymous ? `${account} ${who}` : account, `${account} ${who} ${operation.toolName}`];
}
