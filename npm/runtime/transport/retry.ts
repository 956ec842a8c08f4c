import { parseJson } from '../support/index.js';
import { type Deadline, pause } from './deadline.js';
import { dropClosedConnections, type HttpAnswer, type HttpRequest, post } from './http.js';
import { readThrottling, type Throttling } from './throttling.js';

export const DEFAULT_RETRIES = 2;

const RETRIED_STATUSES = [502, 503, 504];
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

export interface Answer extends HttpAnswer, Throttling {
  /** The body, or `undefined` if it is not JSON. */
  json: unknown;
}

/** How far a call has got, for the error of one that is cut short. */
export interface Progress {
  attempts: number;
  /** Of the last whole answer. */
  status?: number;
}

/** Gives the last attempt's answer or error. It gives up early rather than wait past the deadline. */
export async function postWithRetries(
  request: HttpRequest,
  retries: number,
  { signal, remainingMs }: Deadline,
  progress: Progress,
): Promise<Answer> {
  const hasAnotherTry = (waitMs: number): boolean =>
    progress.attempts <= retries && waitMs < remainingMs() && !signal.aborted;

  for (;;) {
    await dropClosedConnections();
    signal.throwIfAborted();
    let waitMs = backoff(progress.attempts++);
    try {
      const answer = read(await post(request, signal, retries > 0));
      progress.status = answer.status;
      waitMs = Math.max(waitMs, answer.waitMs ?? 0);
      const isTemporary = answer.isThrottled || RETRIED_STATUSES.includes(answer.status);
      if (!isTemporary || !hasAnotherTry(waitMs)) return answer;
    } catch (error) {
      if (!hasAnotherTry(waitMs)) throw error;
    }
    await pause(waitMs, signal);
  }
}

function read(answer: HttpAnswer): Answer {
  const json = parseJson(answer.body);
  return { ...answer, json, ...readThrottling(answer.status, answer.headers, json) };
}

/** The random half keeps calls that failed together from returning together. */
function backoff(earlierAttempts: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** earlierAttempts, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
}
