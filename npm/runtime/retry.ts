import { type Deadline, pause } from './deadline.js';
import { type HttpAnswer, type HttpRequest, post } from './http.js';
import { dropClosedConnections } from './idle.js';

const RETRIED_STATUSES = [429, 502, 503, 504];
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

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
): Promise<HttpAnswer> {
  const hasAnotherTry = (waitMs: number): boolean =>
    progress.attempts <= retries && waitMs < remainingMs() && !signal.aborted;

  for (;;) {
    await dropClosedConnections();
    signal.throwIfAborted();
    let waitMs = backoff(progress.attempts++);
    try {
      const answer = await post(request, signal, retries > 0);
      progress.status = answer.status;
      waitMs = Math.max(waitMs, answer.retryAfterMs ?? 0);
      if (!RETRIED_STATUSES.includes(answer.status) || !hasAnotherTry(waitMs)) return answer;
    } catch (error) {
      if (!hasAnotherTry(waitMs)) throw error;
    }
    await pause(waitMs, signal);
  }
}

/** The random half keeps calls that failed together from returning together. */
function backoff(earlierAttempts: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** earlierAttempts, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
}
