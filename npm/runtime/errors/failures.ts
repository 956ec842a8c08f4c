// The wording of every failed call: what happened, then what to do about it.

import { alternativesOf, bulleted, meetsChoice, quote, type ScopeChoice } from '../../support/index.js';
import type { Answer, HttpAnswer, Progress } from '../http/index.js';
import type { Operation } from '../operation/index.js';
import type { Problem, ResultData } from '../shape/index.js';
import { adviceOnAllowList } from './allow-list.js';
import { listErrors } from './api-errors.js';
import type { Redact } from './errors.js';
import {
  type GraphQLErrorEntry,
  OperationError,
  type OperationErrorDetails,
  type OperationErrorKind,
} from './errors.js';
import {
  describeWrites,
  isServerFault,
  overallVerdict,
  tellVerdict,
  type Verdict,
  verdictOfNetworkError,
  verdictOfSending,
  verdictWithoutData,
  type Write,
} from './verdicts.js';

export const STILL_RUNNING =
  'The change may have been applied, or may still be running: wait, then check before calling again.';

/** With these, someone on the way has stopped waiting for the API. */
const TIMEOUT_STATUSES: readonly unknown[] = [408, 499, 504, 524];

export function unsupportedSubscription(name: string): OperationError {
  return new OperationError(
    'unsupported',
    `${name} is a subscription, and only queries and mutations can be called. Use a subscription client for it.`,
  );
}

export function deniedMutation(toolName: string): OperationError {
  return new OperationError(
    'denied',
    `${toolName} is a mutation that this server does not allow, so nothing was changed. The server's owner can ` +
      `allow it with createRuntime({ mutations: ['${toolName}'] }), or allow every mutation with mutations: 'allow'. ` +
      `On the command line, that is --allow-mutation ${toolName}.`,
  );
}

export function invalidArguments(toolName: string, problems: Problem[]): OperationError {
  const message = `Invalid arguments for ${toolName}. Correct them and call again:${bulleted(problems, describeProblem)}`;
  return new OperationError('arguments', message, { problems });
}

export function missingScopes(
  toolName: string,
  scopes: readonly ScopeChoice[],
  held: readonly string[] | undefined,
): OperationError {
  const lacking = scopes
    .filter((choice) => !meetsChoice(held, choice))
    .map((choice) => alternativesOf(choice).join(' or '));
  const why = held ? "which the caller's token lacks" : "and the caller's scopes are unknown";
  const what = `${toolName} needs the scope${lacking.length > 1 ? 's' : ''} ${lacking.join(', ')}, ${why}.`;
  return new OperationError('scope', `${what} Nothing was sent. The user must sign in with that access.`);
}

export function unusableBinding(
  { toolName }: Operation,
  variable: string,
  source: string,
  fault: string,
): OperationError {
  const what = `${toolName} takes $${variable} from ${source}, which ${fault}.`;
  return new OperationError('binding', `${what} Nothing was sent, and no argument can supply it.`);
}

/** Has no `cause`: what the function threw may quote a secret that nothing here could recognize. */
export function credentialsFailure({ toolName }: Operation, fault: string): OperationError {
  const what = `${toolName} was not sent, because the server's \`headers\` function ${fault}.`;
  return new OperationError('credentials', `${what} The server's owner should check it.`);
}

export function timedOut(operation: Operation, timeoutMs: number, { attempts, status }: Progress): OperationError {
  const what = `${operation.toolName} timed out after ${timeoutMs} ms${lastStatus(status)}.`;
  if (attempts === 0) return new OperationError('timeout', `${what} Nothing was sent.`);
  return afterSending('timeout', what, 'Ask for less, or try again later.', {
    status,
    verdict: verdictOfSending(operation),
  });
}

export function cancelled(operation: Operation, { attempts, status }: Progress): OperationError {
  const what = `${operation.toolName} was cancelled.`;
  if (attempts === 0) return new OperationError('cancelled', `${what} Nothing was sent.`);
  return afterSending('cancelled', what, 'Its request was aborted.', { status, verdict: verdictOfSending(operation) });
}

export function tooLarge(operation: Operation, { status, tooLarge }: Answer, maxBytes: number): OperationError {
  const fault =
    tooLarge === 'values' ? 'has too many values to fit in memory' : `is over the limit of ${maxBytes} bytes`;
  const what = `${operation.toolName} failed: the API's answer (HTTP ${status}) ${fault}.`;
  const advice = 'Ask for less, with a filter or a smaller page.';
  return afterSending('size', what, advice, { status, verdict: verdictOfSending(operation) });
}

/** The advice to try again is only for a call that changed nothing. */
function afterSending(
  kind: OperationErrorKind,
  what: string,
  advice: string,
  details: OperationErrorDetails,
): OperationError {
  const { verdict = 'not-run', status } = details;
  const isAbandoned = kind === 'timeout' || kind === 'cancelled' || TIMEOUT_STATUSES.includes(status);
  const ending = verdict === 'not-run' ? advice : isAbandoned ? STILL_RUNNING : tellVerdict(verdict);
  return new OperationError(kind, [what, ending].filter(Boolean).join(what.includes('\n') ? '\n' : ' '), details);
}

export function resultTooDeep(toolName: string, verdict: Verdict | undefined): OperationError {
  const what = `The result of ${toolName} is nested too deeply, so it is not shown.`;
  return afterSending('size', what, 'Ask for other data.', { verdict });
}

/** A write's result that is over `maxResultBytes`. */
interface Excess {
  toolName: string;
  verdict: Verdict;
  bytes: number;
  maxBytes: number;
}

export function shortenedNote(excess: Excess): string {
  return `${describeExcess(excess)}, so lists and long texts in it are cut short.`;
}

export function writeResultTooLarge(excess: Excess): OperationError {
  return new OperationError('size', `${describeExcess(excess)}, so it is not shown.`, { verdict: excess.verdict });
}

function describeExcess({ toolName, verdict, bytes, maxBytes }: Excess): string {
  return `${tellVerdict(verdict, toolName)} Its result is ${bytes} bytes, over the limit of ${maxBytes}`;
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
  return afterSending('network', what, 'Try again later.', {
    status,
    cause,
    verdict: verdictOfNetworkError(operation, code),
  });
}

/** Node's fetch puts the reason on the cause of its own error. Either may quote the URL or a header. */
export function networkReason(error: unknown, redact: Redact): { code: string | undefined; cause: Error } {
  const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = reason instanceof Error && 'code' in reason && typeof reason.code === 'string' ? reason.code : undefined;
  // undici has no code of its own for a proxy that refuses to tunnel.
  const [, proxyStatus] = /Proxy response \((\d+)\)/.exec(String(reason)) ?? [];
  return {
    code: proxyStatus ? `ERR_PROXY_HTTP_${proxyStatus}` : redact(code),
    cause: new Error(redact(String(reason))),
  };
}

export function httpFailure(operation: Operation, answer: Answer): OperationError {
  const { status } = answer;
  const page = isHtml(answer) ? ' with an HTML page' : '';
  const redirect = status < 400 ? ` ${NO_REDIRECTS}` : '';
  const what = `${operation.toolName} failed: the API answered HTTP ${status}${page}.${redirect}`;
  const advice = adviceToWait(answer) ?? adviceOnStatus(status);
  return afterSending('http', what, advice, { status, verdict: verdictWithoutData(operation, answer) });
}

const NO_REDIRECTS = "Redirects are not followed: the server's owner should set `endpoint` to the final URL.";

function adviceOnStatus(status: number): string {
  if (status === 401 || status === 403) return 'It refused the credentials, so calling again will not help.';
  return status >= 400 ? "The server's owner should check its endpoint and headers." : '';
}

function adviceToWait({ status, isThrottled, waitMs, adviceOnToken }: Answer): string | undefined {
  if (adviceOnToken) return adviceOnToken;
  if (!isThrottled && !isServerFault(status)) return undefined;
  return waitMs ? `Try again in ${Math.ceil(waitMs / 1000)} s.` : 'Try again later.';
}

export function unusableResponse(
  operation: Operation,
  status: number,
  fault: string,
  advice = CHECK_ENDPOINT,
): OperationError {
  const what = `${operation.toolName} failed: the API answered HTTP ${status}, but ${fault}.`;
  return afterSending('response', what, advice, { status, verdict: verdictOfSending(operation) });
}

const CHECK_ENDPOINT = "The server's owner should check that its endpoint is a GraphQL API.";

export function notJson(operation: Operation, answer: HttpAnswer): OperationError {
  if (!answer.isUtf8) {
    const advice = "JSON must be: the server's owner should mend the API, or what stands in front of it.";
    return unusableResponse(operation, answer.status, 'its body is not UTF-8', advice);
  }
  const found = isHtml(answer) ? 'an HTML page' : answer.body.trim() === '' ? 'empty' : 'broken or plain text';
  return unusableResponse(operation, answer.status, `its body is ${found}, not JSON`);
}

/** For errors that came with no data. */
export function graphqlFailure(operation: Operation, answer: Answer, errors: GraphQLErrorEntry[]): OperationError {
  const { status } = answer;
  const what = `${operation.toolName} failed: the API reported errors (HTTP ${status}):${listErrors(errors)}`;
  const notListed = adviceOnAllowList(errors);
  const verdict = notListed ? 'not-run' : verdictWithoutData(operation, answer, errors);
  return afterSending('graphql', what, notListed ?? adviceToWait(answer) ?? '', {
    status,
    verdict,
    graphqlErrors: errors,
  });
}

/** What a result holds, when that fails the call. */
export interface FailedResult {
  refusals: GraphQLErrorEntry[];
  errors: GraphQLErrorEntry[];
  /** A query has none. */
  writes: Write[] | undefined;
  data: ResultData | undefined;
}

export function failedResult({ toolName }: Operation, answer: Answer, result: FailedResult): OperationError {
  const { status } = answer;
  const { refusals, errors, writes, data } = result;
  const isRefused = refusals.length > 0;
  const graphqlErrors = [...refusals, ...errors];
  const verdict = writes && overallVerdict(writes);
  const refused = `was refused${verdict === 'partial' ? ' in part' : ''} by the API`;
  const what = isRefused ? refused : `failed: the API reported errors (HTTP ${status})`;
  const advice = writes ? describeWrites(writes) : adviceToWait(answer);
  const message = [`${toolName} ${what}:${listErrors(graphqlErrors)}`, advice].filter(Boolean).join('\n');
  return new OperationError(isRefused ? 'rejected' : 'graphql', message, { status, verdict, graphqlErrors, data });
}

/** For a success that does not show each of its writes as applied. `doubts` are the places that leave it open. */
export function verdictNote(writes: Write[], doubts: GraphQLErrorEntry[]): string {
  const why = doubts.length > 0 ? `:${listErrors(doubts)}` : '.';
  return `The API's answer does not confirm the change${why}\n${describeWrites(writes)}`;
}

export function invalidResult(operation: Operation, status: number, problems: Problem[]): OperationError {
  const lines = bulleted(problems, (problem) => quote(describeProblem(problem)));
  const what = `The API's result for ${operation.toolName} does not match the operation (HTTP ${status}):${lines}`;
  const advice = "If the schema has changed, the server's owner should regenerate.";
  return afterSending('result', what, advice, { status, verdict: verdictOfSending(operation), problems });
}

/** For a mutation's result that is newer than the schema just where the API tells of a refusal. */
export function unjudgedResult(
  { toolName }: Operation,
  status: number,
  problems: Problem[],
  graphqlErrors: GraphQLErrorEntry[],
  data: ResultData,
): OperationError {
  const lines = bulleted(problems, describeProblem) + listErrors(graphqlErrors);
  const what = `The API's result for ${toolName} may be a refusal that is newer than the schema:${lines}`;
  const advice = "The server's owner should regenerate.";
  return afterSending('result', `${what}\n${advice}`, '', {
    status,
    verdict: 'unknown',
    problems,
    graphqlErrors,
    data,
  });
}

export function isHtml({ body }: HttpAnswer): boolean {
  return /^\s*</.test(body);
}

function lastStatus(status: number | undefined): string {
  return status === undefined ? '' : `; the last status was HTTP ${status}`;
}

function describeProblem({ path, message }: Problem): string {
  return path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message;
}
