// The wording of a call that got no data from the API: what happened, then what to do about it.

import { bulleted, valueAt } from '../../support/index.js';
import type { Answer, HttpAnswer, Progress } from '../http/index.js';
import type { Operation } from '../operation/index.js';
import type { Problem } from '../shape/index.js';
import { adviceOnAllowList } from './allow-list.js';
import { listErrors } from './api-errors.js';
import type { GraphQLErrorEntry, OperationErrorDetails, OperationErrorKind, Redact } from './errors.js';
import { OperationError } from './errors.js';
import { faultOfCertificate, networkReason } from './network.js';
import { isServerFault, tellVerdict, verdictOfNetworkError, verdictOfSending, verdictWithoutData } from './verdicts.js';

export const STILL_RUNNING =
  'The change may have been applied, or may still be running: wait, then check before calling again.';

/** With these, someone on the way has stopped waiting for the API. */
const TIMEOUT_STATUSES: readonly unknown[] = [408, 499, 504, 524];

export function invalidArguments(toolName: string, problems: Problem[]): OperationError {
  const message = `Invalid arguments for ${toolName}. Correct them and call again:${listProblems(problems)}`;
  return new OperationError('arguments', message, { problems });
}

export function listProblems(problems: Problem[], limit = (line: string): string => line): string {
  return bulleted(problems, ({ path, message }) =>
    limit(path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message),
  );
}

/** Has no `cause`: what the function threw may quote a secret that nothing here could recognize. */
export function credentialsFailure({ toolName }: Operation, fault: string): OperationError {
  const what = `${toolName} was not sent, because the server's \`headers\` function ${fault}.`;
  return new OperationError('credentials', `${what} The server's owner should check it.`);
}

export function timedOut(operation: Operation, timeoutMs: number, { attempts, status }: Progress): OperationError {
  const what = `${operation.toolName} timed out after ${timeoutMs} ms${lastStatus(status)}.`;
  if (attempts === 0) return new OperationError('timeout', `${what} Nothing was sent.`);
  return afterSending(operation, 'timeout', what, 'Ask for less, or try again later.', { status });
}

export function cancelled(operation: Operation, { attempts, status }: Progress): OperationError {
  const what = `${operation.toolName} was cancelled.`;
  if (attempts === 0) return new OperationError('cancelled', `${what} Nothing was sent.`);
  return afterSending(operation, 'cancelled', what, 'Its request was aborted.', { status });
}

export function tooLarge(operation: Operation, { status, tooLarge }: Answer, maxBytes: number): OperationError {
  const fault =
    tooLarge === 'values' ? 'has too many values to fit in memory' : `is over the limit of ${maxBytes} bytes`;
  const what = `${operation.toolName} failed: the API's answer (HTTP ${status}) ${fault}.`;
  return afterSending(operation, 'size', what, 'Ask for less, with a filter or a smaller page.', { status });
}

/** The advice to try again is only for a call that changed nothing. */
export function afterSending(
  operation: Operation,
  kind: OperationErrorKind,
  what: string,
  advice: string,
  details: OperationErrorDetails,
): OperationError {
  const { verdict = verdictOfSending(operation), status } = details;
  const isAbandoned = kind === 'timeout' || kind === 'cancelled' || TIMEOUT_STATUSES.includes(status);
  const ending = verdict === 'not-run' ? advice : isAbandoned ? STILL_RUNNING : tellVerdict(verdict);
  const message = [what, ending].filter(Boolean).join(what.includes('\n') ? '\n' : ' ');
  return new OperationError(kind, message, { ...details, verdict });
}

export function networkFailure(
  operation: Operation,
  error: unknown,
  { attempts, status }: Progress,
  redact: Redact,
): OperationError {
  const { code, cause } = networkReason(error, redact);
  const detail = `${code ? ` (${code})` : ''}${attempts > 1 ? ` in ${attempts} attempts` : ''}`;
  const what = `${operation.toolName} got no answer from the API${detail}${lastStatus(status)}.`;
  const fault = faultOfCertificate(error);
  const advice = fault
    ? `Calling again will not help. For the server's owner: the TLS certificate ${fault}.`
    : 'Try again later.';
  const verdict = fault ? 'not-run' : verdictOfNetworkError(operation, code);
  return afterSending(operation, 'network', what, advice, { status, cause, verdict });
}

/** For an answer that is no GraphQL response. `reasons` are what it says in their place, and do not sway the verdict. */
export function failureWithoutData(operation: Operation, answer: Answer, reasons: GraphQLErrorEntry[]): OperationError {
  const { status, json, body } = answer;
  if (status < 200 || status > 299 || answer.isThrottled) return httpFailure(operation, answer, reasons);
  if (!answer.isUtf8) {
    const advice = "JSON must be: the server's owner should mend the API, or what stands in front of it.";
    return unusableResponse(operation, status, 'its body is not UTF-8', advice);
  }
  if (json !== undefined) {
    const isList = Array.isArray(valueAt(json, ['errors']) ?? []);
    const fault = isList ? 'its body has no data' : 'its `errors` is not a list';
    if (reasons.length === 0) return unusableResponse(operation, status, fault);
    const what = `${operation.toolName} failed: the API answered HTTP ${status}, but ${fault}.${listReasons(reasons)}`;
    return afterSending(operation, 'response', what, adviceToWait(answer) ?? '', { status, graphqlErrors: reasons });
  }
  const found = isHtml(answer) ? 'an HTML page' : body.trim() === '' ? 'empty' : 'broken or plain text';
  return unusableResponse(operation, status, `its body is ${found}, not JSON`);
}

function listReasons(reasons: GraphQLErrorEntry[]): string {
  return reasons.length > 0 ? ` It said:${listErrors(reasons)}` : '';
}

function httpFailure(operation: Operation, answer: Answer, reasons: GraphQLErrorEntry[]): OperationError {
  const { status } = answer;
  const page = isHtml(answer) ? ' with an HTML page' : '';
  const what = `${operation.toolName} failed: the API answered HTTP ${status}${page}.${meaningOfStatus(answer)}`;
  const advice = adviceToWait(answer) ?? adviceOnStatus(status);
  const details = { status, verdict: verdictWithoutData(operation, answer), graphqlErrors: reasons };
  return afterSending(operation, 'http', what + listReasons(reasons), advice, details);
}

function meaningOfStatus({ status, isThrottled, redirect }: Answer): string {
  if (isThrottled) return status === 429 ? '' : ' Its rate limit was reached.';
  if (status >= 400) return '';
  const address = redirect ? ` It redirects to <${redirect}>.` : '';
  return `${address} Redirects are not followed: the server's owner should set \`endpoint\` to the final URL.`;
}

function adviceOnStatus(status: number): string {
  if (status === 401 || status === 403) return 'It refused the credentials, so calling again will not help.';
  return status >= 400 ? "The server's owner should check its endpoint and headers." : '';
}

export function adviceToWait({ status, isThrottled, waitMs, adviceOnToken }: Answer): string | undefined {
  if (adviceOnToken) return adviceOnToken;
  if (!isThrottled && !isServerFault(status)) return undefined;
  return waitMs ? `Try again in ${Math.ceil(waitMs / 1000)} s.` : 'Try again later.';
}

export function unusableResponse(
  operation: Operation,
  status: number,
  fault: string,
  advice = "The server's owner should check that its endpoint is a GraphQL API.",
): OperationError {
  const what = `${operation.toolName} failed: the API answered HTTP ${status}, but ${fault}.`;
  return afterSending(operation, 'response', what, advice, { status });
}

/** For errors that came with no data. */
export function graphqlFailure(operation: Operation, answer: Answer, errors: GraphQLErrorEntry[]): OperationError {
  const { status } = answer;
  const what = `${operation.toolName} failed: the API reported errors (HTTP ${status}):${listErrors(errors)}`;
  const notListed = adviceOnAllowList(errors);
  const verdict = notListed ? 'not-run' : verdictWithoutData(operation, answer, errors);
  const advice = notListed ?? adviceToWait(answer) ?? '';
  return afterSending(operation, 'graphql', what, advice, { status, verdict, graphqlErrors: errors });
}

export function isHtml({ body }: HttpAnswer): boolean {
  return /^\s*</.test(body);
}

function lastStatus(status: number | undefined): string {
  return status === undefined ? '' : `; the last status was HTTP ${status}`;
}
