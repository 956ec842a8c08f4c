// The wording of every failed call: what happened, then what to do about it.
import { type GraphQLErrorEntry, OperationError } from './errors.js';
import type { Problem } from './module/index.js';
import type { Operation } from './module/types.js';

// One fault repeated in each row of a long list must not flood a model's context.
const MAX_LISTED = 10;

export function unsupportedSubscription({ name }: Operation): OperationError {
  return new OperationError(
    'unsupported',
    `${name} is a subscription, and only queries and mutations can be called. Use a subscription client for it.`,
  );
}

export function deniedMutation({ toolName }: Operation): OperationError {
  return new OperationError(
    'denied',
    `${toolName} is a mutation that this server does not allow, so nothing was changed. The server's owner can ` +
      `allow it with createRuntime({ mutations: ['${toolName}'] }), or allow every mutation with mutations: 'allow'.`,
  );
}

export function invalidArguments({ toolName }: Operation, problems: Problem[]): OperationError {
  const message = `Invalid arguments for ${toolName}. Correct them and call again:${list(problems, describeProblem)}`;
  return new OperationError('arguments', message, { problems });
}

export function networkFailure(operation: Operation, cause: unknown): OperationError {
  // Only the code is shown: the message of a failed fetch may quote the URL or a header.
  const code = systemCode(cause);
  const what = `${operation.toolName} got no answer from the API${code ? ` (${code})` : ''}.`;
  return new OperationError('network', `${what} ${mutationCaution(operation) ?? 'Try again later.'}`, { cause });
}

export function httpFailure(operation: Operation, status: number): OperationError {
  const what = `${operation.toolName} failed: the API answered HTTP ${status}.`;
  const advice =
    status >= 500 || status === 429
      ? (mutationCaution(operation) ?? 'Try again later.')
      : "The server's owner should check its endpoint and headers.";
  return new OperationError('http', `${what} ${advice}`, { status });
}

export function unusableResponse(operation: Operation, status: number, fault: string): OperationError {
  const what = `${operation.toolName} failed: the API answered HTTP ${status}, but ${fault}.`;
  const advice = mutationCaution(operation) ?? "The server's owner should check that its endpoint is a GraphQL API.";
  return new OperationError('response', `${what} ${advice}`, { status });
}

export function graphqlFailure({ toolName }: Operation, status: number, errors: GraphQLErrorEntry[]): OperationError {
  const message = `${toolName} failed: the API reported errors (HTTP ${status}):${list(errors, describeGraphQLError)}`;
  return new OperationError('graphql', message, { status, graphqlErrors: errors });
}

export function invalidResult(operation: Operation, status: number, problems: Problem[]): OperationError {
  const what = `The API's result for ${operation.toolName} does not match the operation (HTTP ${status}):`;
  const advice = mutationCaution(operation) ?? "If the schema has changed, the server's owner should regenerate.";
  return new OperationError('result', `${what}${list(problems, describeProblem)}\n${advice}`, { status, problems });
}

function mutationCaution({ type }: Operation): string | undefined {
  return type === 'mutation' ? 'The change may have been applied: check before calling again.' : undefined;
}

function list<T>(items: T[], describe: (item: T) => string): string {
  const lines = items.slice(0, MAX_LISTED).map(describe);
  if (items.length > MAX_LISTED) lines.push(`and ${items.length - MAX_LISTED} more`);
  return lines.map((line) => `\n- ${line}`).join('');
}

function describeProblem({ path, message }: Problem): string {
  return path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message;
}

function describeGraphQLError({ message, path = [], extensions }: GraphQLErrorEntry): string {
  const code = extensions?.code;
  const suffix = typeof code === 'string' || typeof code === 'number' ? ` (${code})` : '';
  return describeProblem({ path, message }) + suffix;
}

/** Such as ECONNREFUSED. Node's fetch puts it on the cause of its own error. */
function systemCode(error: unknown): string | undefined {
  const source = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return source instanceof Error && 'code' in source && typeof source.code === 'string' ? source.code : undefined;
}
