import { type Lease, parseJson } from '../../support/index.js';
import {
  type Answer,
  dropClosedConnections,
  exchange,
  type HttpAnswer,
  type HttpRequest,
  type Progress,
} from '../http/index.js';
import { type Deadline, pause } from './deadline.js';
import { readThrottling } from './throttling.js';

export const DEFAULT_RETRIES = 2;

const RETRIED_STATUSES = [502, 503, 504];
/** A call keeps its last answer while it waits to try again, and a thousand calls may wait. */
const MAX_KEPT_LENGTH = 32 * 1024;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

/** Makes an attempt when its turn comes. If it gets no turn, it rejects without making it. */
export type Turns = (isRetry: boolean, attempt: (lease?: Lease) => Promise<Answer>) => Promise<Answer>;

/** Gives the last attempt's answer or error. It gives up early rather than wait past the deadline. */
export async function postWithRetries(
  request: HttpRequest,
  retries: number,
  deadline: Deadline,
  progress: Progress,
  inTurn: Turns = (_isRetry, attempt) => attempt(),
): Promise<Answer> {
  async function attempt(lease?: Lease): Promise<Answer> {
    await dropClosedConnections();
    deadline.signal.throwIfAborted();
    progress.attempts++;
    return readHttpAnswer(await exchange(request, deadline.signal, lease));
  }

  let last: { answer: Answer } | { error: unknown } | undefined;
  let waitMs = 0;
  do {
    const earlierAttempts = progress.attempts;
    try {
      if (last) await pause(waitMs, deadline.signal);
      const answer = await inTurn(last !== undefined, attempt);
      progress.status = answer.status;
      if (!isTemporary(answer) || answer.body.length > MAX_KEPT_LENGTH) return answer;
      last = { answer };
      waitMs = Math.max(backoff(earlierAttempts), answer.waitMs ?? 0);
    } catch (error) {
      if (progress.attempts === earlierAttempts) {
        // A retry that gets no turn leaves the call with what it had.
        last ??= { error };
        break;
      }
      last = { error };
      waitMs = backoff(earlierAttempts);
    }
  } while (progress.attempts <= retries && performance.now() + waitMs < deadline.endsAt && !deadline.signal.aborted);

  if ('error' in last) throw last.error;
  return last.answer;
}

export function readHttpAnswer(answer: HttpAnswer): Answer {
  const { status, headers, body, tooLarge, isUtf8 } = answer;
  const json = parseJson(body);
  const { isThrottled, waitMs, isRetryAfter } = readThrottling(status, headers, json);
  const whole = { status, headers, body, tooLarge, isUtf8, json, isThrottled, waitMs, isRetryAfter };
  // A large error page says no more than its status does.
  const isErrorPage = json === undefined && body.length > MAX_KEPT_LENGTH && isTemporary(whole);
  return isErrorPage ? { ...whole, body: '' } : whole;
}

function isTemporary({ isThrottled, status }: Answer): boolean {
  return isThrottled || RETRIED_STATUSES.includes(status);
}

/** The random half keeps calls that failed together from returning together. */
function backoff(earlierAttempts: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** earlierAttempts, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
}
