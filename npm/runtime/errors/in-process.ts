// The failures of an operation on a `schema` that come before any resolver runs.
import type { Operation } from '../operation/index.js';
import { listErrors } from './api-errors.js';
import { type GraphQLErrorEntry, OperationError } from './errors.js';

export function unusableSchema({ toolName }: Operation): OperationError {
  const what = `${toolName} was not run, because the server cannot use its \`schema\`.`;
  return new OperationError('response', `${what} The server's owner will find the reason in its log.`);
}

/** `refusal` is the `GraphQLError` that the function threw. Any other exception is for the log alone. */
export function contextFailure({ toolName }: Operation, refusal?: Omit<GraphQLErrorEntry, 'path'>): OperationError {
  if (refusal) {
    const graphqlErrors = [{ message: refusal.message, extensions: refusal.extensions }];
    const message = `${toolName} was not run, because the API refused the caller:${listErrors(graphqlErrors)}`;
    return new OperationError('graphql', message, { graphqlErrors });
  }
  const what = `${toolName} was not run, because the server's \`context\` function failed.`;
  return new OperationError('credentials', `${what} The server's owner should check it.`);
}
