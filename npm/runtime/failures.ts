// The wording of every failed call: what happened, then what to do about it.
import { adviceOnAllowList } from './allow-list.js';
import { type Effect, type GraphQLErrorEntry, OperationError } from './errors.js';
import type { HttpAnswer } from './http.js';
import type { Problem } from './module/check.js';
import type { Operation } from './module/types.js';
import type { Redact } from './redact.js';
import type { Progress } from './retry.js';
import { clip } from './text.js';

// One fault repeated in each row of a long list must not flood a model's context.
const MAX_LISTED = 10;
const MAX_QUOTED_LENGTH = 500;

export const MUTATION_CAUTION = 'The change may have been applied: check before calling again.';

export function unsupportedSubscription({ name }: Operation): OperationError {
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
  const message = `Invalid arguments for ${toolName}. Correct them and call again:${list(problems, describeProblem)}`;
  return new OperationError('arguments', message, { problems });
}

export function missingScopes(
  toolName: string,
  scopes: readonly string[],
  held: readonly string[] | undefined,
): OperationError {
  const lacking = scopes.filter((scope) => !held?.includes(scope));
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
  const advice =
    attempts === 0 ? 'Nothing was sent.' : (mutationCaution(operation) ?? 'Ask for less, or try again later.');
  return new OperationError('timeout', `${what} ${advice}`, { status, effect: effectOf(operation) });
}

export function cancelled(operation: Operation, { attempts, status }: Progress): OperationError {
  const advice = attempts === 0 ? 'Nothing was sent.' : (mutationCaution(operation) ?? 'Its request was aborted.');
  return new OperationError('cancelled', `${operation.toolName} was cancelled. ${advice}`, {
    status,
    effect: effectOf(operation),
  });
}

export function tooLarge(operation: Operation, status: number, maxBytes: number): OperationError {
  const what = `${operation.toolName} failed: the API's answer (HTTP ${status}) is over the limit of ${maxBytes} bytes.`;
  const advice = mutationCaution(operation) ?? 'Ask for less, with a filter or a smaller page.';
  return new OperationError('size', `${what} ${advice}`, { status, effect: effectOf(operation) });
}

export function resultTooLarge(
  { toolName, paging }: Pick<Operation, 'toolName' | 'paging'>,
  bytes: number,
  maxBytes: number,
): OperationError {
  const what = `The result of ${toolName} is ${bytes} bytes, over the limit of ${maxBytes}, so it is not shown.`;
  const advice =
    paging.length > 0
      ? `Ask for a smaller page, using ${paging.join(', ')}, or narrow the other arguments.`
      : "Narrow the arguments if you can. If not, the server's owner should add paging or raise `maxResultBytes`.";
  return new OperationError('size', `${what} ${advice}`);
}

export function resultTooDeep(source: Pick<Operation, 'toolName' | 'type'>): OperationError {
  const what = `The result of ${source.toolName} is nested too deeply, so it is not shown.`;
  return new OperationError('size', `${what} ${mutationCaution(source) ?? 'Ask for other data.'}`);
}

/** A mutation's result that is over `maxResultBytes`. */
interface Excess {
  toolName: string;
  bytes: number;
  maxBytes: number;
  /** It is partial data. */
  hasErrors: boolean;
}

export function shortenedNote(excess: Excess): string {
  return `${applied(excess)}, so lists and long texts in it are cut short.`;
}

export function appliedButTooLarge(excess: Excess): OperationError {
  return new OperationError('size', `${applied(excess)}, so it is not shown.`, { effect: 'applied' });
}

function applied({ toolName, bytes, maxBytes, hasErrors }: Excess): string {
  const what = `${toolName} was applied${hasErrors ? ', with errors' : ''}: do not call it again.`;
  return `${what} Its result is ${bytes} bytes, over the limit of ${maxBytes}`;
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
  return new OperationError('network', `${what} ${mutationCaution(operation) ?? 'Try again later.'}`, {
    status,
    effect: effectOf(operation),
    cause,
  });
}

/** Node's fetch puts the reason on the cause of its own error. Either may quote the URL or a header. */
export function networkReason(error: unknown, redact: Redact): { code: string | undefined; cause: Error } {
  const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = reason instanceof Error && 'code' in reason && typeof reason.code === 'string' ? reason.code : undefined;
  return { code: redact(code), cause: new Error(redact(String(reason))) };
}

export function httpFailure(operation: Operation, answer: HttpAnswer): OperationError {
  const { status } = answer;
  const what = `${operation.toolName} failed: the API answered HTTP ${status}${isHtml(answer) ? ' with an HTML page' : ''}.`;
  return new OperationError('http', `${what} ${adviceOnStatus(operation, answer)}`, {
    status,
    effect: effectOf(operation),
  });
}

export function unusableResponse(operation: Operation, status: number, fault: string): OperationError {
  const what = `${operation.toolName} failed: the API answered HTTP ${status}, but ${fault}.`;
  const advice = mutationCaution(operation) ?? "The server's owner should check that its endpoint is a GraphQL API.";
  return new OperationError('response', `${what} ${advice}`, { status, effect: effectOf(operation) });
}

export function notJson(operation: Operation, answer: HttpAnswer): OperationError {
  const found = isHtml(answer) ? 'an HTML page' : answer.body.trim() === '' ? 'empty' : 'broken or plain text';
  return unusableResponse(operation, answer.status, `its body is ${found}, not JSON`);
}

/** `executed` tells that the response has data, so the API got past validating the request. */
export function graphqlFailure(
  operation: Operation,
  answer: HttpAnswer,
  errors: GraphQLErrorEntry[],
  executed: boolean,
): OperationError {
  const { status } = answer;
  const what = `${operation.toolName} failed: the API reported errors (HTTP ${status}):`;
  const advice =
    (!executed && adviceOnAllowList(errors)) ||
    (isTemporary(status) ? adviceOnStatus(operation, answer) : executed && mutationCaution(operation));
  const message = `${what}${listGraphQLErrors(errors)}${advice ? `\n${advice}` : ''}`;
  return new OperationError('graphql', message, { status, effect: effectOf(operation), graphqlErrors: errors });
}

export function rejection(operation: Operation, status: number, errors: GraphQLErrorEntry[]): OperationError {
  const what = `${operation.toolName} failed: the API listed errors in its result (HTTP ${status}):`;
  return new OperationError('rejected', what + list(errors, describeListedError), {
    status,
    effect: effectOf(operation),
    graphqlErrors: errors,
  });
}

export function invalidResult(operation: Operation, status: number, problems: Problem[]): OperationError {
  const what = `The API's result for ${operation.toolName} does not match the operation (HTTP ${status}):`;
  const advice = mutationCaution(operation) ?? "If the schema has changed, the server's owner should regenerate.";
  const lines = list(problems, (problem) => quote(describeProblem(problem)));
  return new OperationError('result', `${what}${lines}\n${advice}`, { status, effect: effectOf(operation), problems });
}

/** Errors as a model should see them beside data: few, short, and with no stack trace. */
export function abridge(errors: GraphQLErrorEntry[]): GraphQLErrorEntry[] {
  const entries: GraphQLErrorEntry[] = errors.slice(0, MAX_LISTED).map((error) => {
    const code = codeOf(error);
    return {
      message: quote(error.message),
      ...(error.path && { path: error.path }),
      ...(code && { extensions: { code } }),
    };
  });
  return errors.length > MAX_LISTED ? [...entries, { message: `and ${errors.length - MAX_LISTED} more` }] : entries;
}

function adviceOnStatus(operation: Operation, { status, retryAfterMs }: HttpAnswer): string {
  const later = retryAfterMs ? `Try again in ${Math.ceil(retryAfterMs / 1000)} s.` : 'Try again later.';
  if (isTemporary(status)) return mutationCaution(operation) ?? later;
  if (status === 401 || status === 403) return 'It refused the credentials, so calling again will not help.';
  if (status >= 400) return "The server's owner should check its endpoint and headers.";
  const redirect = "Redirects are not followed: the server's owner should set `endpoint` to the final URL.";
  return `${redirect} ${mutationCaution(operation) ?? ''}`.trimEnd();
}

function isTemporary(status: number): boolean {
  return status >= 500 || status === 429;
}

export function isHtml({ body }: HttpAnswer): boolean {
  return /^\s*</.test(body);
}

function lastStatus(status: number | undefined): string {
  return status === undefined ? '' : `; the last status was HTTP ${status}`;
}

function effectOf({ type }: Operation): Effect {
  return type === 'mutation' ? 'unknown' : 'none';
}

function mutationCaution({ type }: Pick<Operation, 'type'>): string | undefined {
  return type === 'mutation' ? MUTATION_CAUTION : undefined;
}

export function listGraphQLErrors(errors: GraphQLErrorEntry[]): string {
  return list(errors, describeGraphQLError);
}

function list<T>(items: T[], describe: (item: T) => string): string {
  const lines = items.slice(0, MAX_LISTED).map(describe);
  if (items.length > MAX_LISTED) lines.push(`and ${items.length - MAX_LISTED} more`);
  return lines.map((line) => `\n- ${line}`).join('');
}

function describeProblem({ path, message }: Problem): string {
  return path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message;
}

function describeGraphQLError(error: GraphQLErrorEntry): string {
  const code = codeOf(error);
  return quote(describeProblem({ path: error.path ?? [], message: error.message })) + (code ? ` (${code})` : '');
}

/** Each API has its own fields for these, such as `field` and `code`, so all that were selected are shown. */
function describeListedError({ message, path = [], extensions = {} }: GraphQLErrorEntry): string {
  const fields = Object.keys(extensions).length > 0 ? ` ${quote(JSON.stringify(extensions))}` : '';
  return quote(describeProblem({ path, message })) + fields;
}

function codeOf({ extensions }: GraphQLErrorEntry): string | undefined {
  const code = extensions?.code;
  return typeof code === 'string' || typeof code === 'number' ? quote(String(code)) : undefined;
}

function quote(text: string): string {
  return clip(text, MAX_QUOTED_LENGTH);
}
