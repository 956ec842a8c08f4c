import { type Lease, parseJson, type Signal, sleep, wellFormedJson } from '../../support/index.js';
import { faultOfCertificate, NoTurn } from '../errors/index.js';
import type { Answer, HttpAnswer, HttpRequest, Progress } from '../http/index.js';
import { dropClosedConnections, exchange } from '../http/index.js';
import type { Deadline } from './deadline.js';
import { newAddress } from './redact.js';
import { readThrottling } from './throttling.js';

export const DEFAULT_RETRIES = 2;

const RETRIED_STATUSES = [502, 503, 504];
/** A call keeps its last answer while it waits to try again, and a thousand calls may wait. */
const MAX_KEPT_LENGTH = 32 * 1024;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const NEVER = Number.POSITIVE_INFINITY;

/** Gives the last attempt's answer or error. It gives up early rather than wait past the deadline. */
export async function withRetries(
  retries: number,
  { signal, endsAt }: Deadline,
  attempt: (isRetry: boolean) => Promise<Answer>,
): Promise<Answer> {
  let last = attempt(false);
  for (let retry = 0; retry < retries; retry++) {
    const waitMs = Math.max(await last.then(waitAfterAnswer, waitAfterError), backoff(retry));
    if (performance.now() + waitMs >= endsAt || signal.aborted) break;
    await sleep(waitMs, signal);
    const next = attempt(true);
    // A retry that gets no turn leaves the call with what it had.
    if ((await next.catch((error) => error)) instanceof NoTurn) break;
    last = next;
  }
  return last;
}

/** One attempt over HTTP. */
export async function post(request: HttpRequest, signal: Signal, progress: Progress, lease?: Lease): Promise<Answer> {
  await dropClosedConnections();
  signal.throwIfAborted();
  progress.attempts++;
  const answer = readHttpAnswer(await exchange(request, signal, lease));
  progress.status = answer.status;
  if (answer.status >= 300 && answer.status <= 399) answer.redirect = newAddress(request, answer);
  return answer;
}

export function readHttpAnswer(read: HttpAnswer): Answer {
  const body = wellFormedJson(read.body);
  const json = parseJson(body);
  const answer = Object.assign(read, { body, json }, readThrottling(read, json));
  // A large error page says no more than its status does.
  if (json === undefined && answer.body.length > MAX_KEPT_LENGTH && isTemporary(answer)) answer.body = '';
  return answer;
}

function waitAfterAnswer(answer: Answer): number {
  return isTemporary(answer) && answer.body.length <= MAX_KEPT_LENGTH ? (answer.waitMs ?? 0) : NEVER;
}

function waitAfterError(error: unknown): number {
  return error instanceof NoTurn || faultOfCertificate(error) ? NEVER : 0;
}

function isTemporary({ isThrottled, status }: Answer): boolean {
  return isThrottled || RETRIED_STATUSES.includes(status);
}

/** The random half keeps calls that failed together from returning together. */
function backoff(earlierAttempts: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** earlierAttempts, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
}
