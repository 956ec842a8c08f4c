// An exception may hold anything, and graphql-js quotes a value that does not fit its type. So the only errors that are
// shown are the `GraphQLError`s that resolvers give, which were written for clients.
import type { ExecutionResult, GraphQLError } from 'graphql';

const MASKED = { message: 'Unexpected error.', extensions: { code: 'INTERNAL_SERVER_ERROR' } };

/** Gives the owner the exceptions that were masked. */
export type Report = (exceptions: unknown[]) => void;

/** Nothing in an error tells whether a resolver made it, or graphql-js. */
const fromResolvers = new WeakSet<object>();

/** Runs a resolver, so that `serialize` will know its errors. */
export function watch<Result>(resolve: () => Result): Result {
  try {
    return noted(resolve()) as Result;
  } catch (error) {
    throw noted(error);
  }
}

/** A resolver may also return an error, as its value or as an item, now or later. */
function noted(value: unknown): unknown {
  if (value instanceof Error) fromResolvers.add(value);
  if (Array.isArray(value)) {
    const items = value.map(noted);
    // An array may be a record's value and have fields of its own, which a copy would lose.
    return items.every((item, index) => Object.is(item, value[index])) ? value : items;
  }
  const later = value as PromiseLike<unknown> | undefined;
  return typeof later?.then === 'function' ? later.then(noted, (error) => Promise.reject(noted(error))) : value;
}

/** A result as a server would write it. */
export function serialize({ data, errors = [] }: ExecutionResult, report: Report): string {
  // With no `data` nothing ran, and the errors are about the request, as when a scalar refuses a value.
  const hidden = new Set(data === undefined ? [] : errors.filter(isHidden));
  report(Array.from(hidden, (error) => error.originalError ?? error));
  // graphql-js passes on as it is an exception that has a `path` of its own, which is no path in the result.
  const masked = (error: unknown): object => ({ ...MASKED, path: isGraphQLError(error) ? error.path : undefined });
  const shown = errors.map((error) => (hidden.has(error) ? masked(error) : error));
  try {
    return JSON.stringify({ data, ...(shown.length > 0 && { errors: shown }) });
  } catch (error) {
    // A scalar has given what JSON cannot hold, such as a BigInt.
    return serializeException(error, report);
  }
}

/** `data` says that resolvers may have run. */
export function serializeException(exception: unknown, report: Report): string {
  report([exception]);
  return JSON.stringify({ data: null, errors: [MASKED] });
}

/** graphql-js wraps an exception in a `GraphQLError` with its message, and a stitched schema wraps that again. */
export function isForClients(error: unknown): error is GraphQLError {
  if (!isGraphQLError(error)) return false;
  let cause: Error | undefined = error.originalError;
  while (isGraphQLError(cause)) cause = cause.originalError;
  return cause == null || !error.message.includes(cause.message ?? '');
}

function isHidden(error: GraphQLError): boolean {
  return !(fromResolvers.has(error) || fromResolvers.has(error.originalError ?? error)) || !isForClients(error);
}

/** Also knows one from another copy of graphql, and a subclass with a name of its own. */
function isGraphQLError(error: unknown): error is GraphQLError {
  return Object.prototype.toString.call(error) === '[object GraphQLError]';
}
