// Runs an operation on a schema in this process. Variables and results cross as JSON, so that all that follows sees
// what it would over the wire, and no object is shared with a resolver.

import { asAbortSignal, byteLength, log, once, withValueAt } from '../../support/index.js';
import { listErrors, messageOf, OperationError, type Redact, tooLarge } from '../errors/index.js';
import type { Answer } from '../http/index.js';
import type { Caller, Operation } from '../operation/index.js';
import {
  createRedact,
  createTraffic,
  readHttpAnswer,
  type Send,
  type Traffic,
  withinLimits,
} from '../transport/index.js';
import { createExecutor, type Run } from './executor.js';
import type { ExecutableSchema, LoadGraphQL } from './graphql-js.js';
import { isForClients, type Report, serialize, serializeException } from './mask.js';

/** Gives the context of one operation's resolvers. `signal` aborts when the call is cancelled or its time is up. */
export type ContextFunction = (caller: Caller, call: { signal: AbortSignal }) => unknown;

export interface InProcessSettings {
  schema: ExecutableSchema;
  context?: ContextFunction | undefined;
  /** Tried before the installed copies. */
  graphql?: LoadGraphQL | undefined;
  maxResponseBytes: number;
  maxConcurrency: number;
  /** Given when other senders run the same schema. */
  traffic?: Traffic | undefined;
}

/** A field of a long list may fail for each item. */
const MAX_LOGGED = 5;

export function createInProcessSender(settings: InProcessSettings): Send {
  const { schema, context = () => ({}), maxResponseBytes } = settings;
  const { traffic = createTraffic(settings.maxConcurrency) } = settings;
  const executor = once(() => createExecutor(schema, settings.graphql));
  // Secrets go by an API's address, and this one has nothing in it.
  const endpoint = new URL('graphql:schema');

  async function prepare(operation: Operation): Promise<Run> {
    try {
      return (await executor())(operation);
    } catch (error) {
      log(`\`schema\` cannot be run: ${messageOf(error)}`);
      const what = `${operation.toolName} was not run, because the server cannot use its \`schema\`.`;
      throw new OperationError('response', `${what} The server's owner will find the reason in its log.`);
    }
  }

  return (operation, variables, sending) => {
    const { caller, uploads = [] } = sending;
    const sent = { endpoint, headers: {}, caller };
    const redact = createRedact(sent);
    const report: Report = (exceptions) => logExceptions(operation, exceptions, redact);

    return withinLimits(operation, sending, async (call) => {
      // Written before any wait, so that what runs is what was checked.
      const body = JSON.stringify(variables);
      const run = await prepare(operation);

      async function attempt(): Promise<string> {
        const signal = asAbortSignal(call.deadline.signal);
        signal.throwIfAborted();
        // What stops because the call has is no fault.
        const reportFaults: Report = (exceptions) => report(exceptions.filter((error) => error !== signal.reason));
        let contextValue: unknown;
        try {
          contextValue = await context(caller, { signal });
        } catch (error) {
          throw contextFailure(operation, error, redact, reportFaults);
        }
        signal.throwIfAborted();
        call.progress.attempts++;
        const given = uploads.reduce(
          (all, { path, name, mimeType, bytes }) => withValueAt(all, path, new File([bytes], name, { type: mimeType })),
          JSON.parse(body),
        );
        return run(given, contextValue, signal).then(
          (result) => serialize(result, reportFaults),
          (error) => serializeException(error, signal.aborted ? () => {} : report),
        );
      }

      const answered = async (): Promise<Answer> => answerOf(await attempt(), maxResponseBytes);
      const answer = await traffic(call, { body, retries: 0, account: '', isPerCaller: true }, answered);
      if (answer.tooLarge) throw tooLarge(operation, answer, maxResponseBytes);
      return { answer, sent, redact };
    });
  };
}

/** Only a `GraphQLError` is for the caller. */
function contextFailure({ toolName }: Operation, error: unknown, redact: Redact, report: Report): OperationError {
  const what = `${toolName} was not run, because`;
  if (isForClients(error)) {
    const { message, extensions } = error.toJSON();
    const graphqlErrors = [{ message: redact(message), extensions: redact(extensions) }];
    return new OperationError('graphql', `${what} the API refused the caller:${listErrors(graphqlErrors)}`, {
      graphqlErrors,
    });
  }
  report([error]);
  const advice = "The server's owner should check it.";
  return new OperationError('credentials', `${what} the server's \`context\` function failed. ${advice}`);
}

function answerOf(json: string, maxBytes: number): Answer {
  const tooLarge = byteLength(json) > maxBytes && 'bytes';
  return readHttpAnswer({ status: 200, headers: {}, body: tooLarge ? '' : json, tooLarge, isUtf8: true });
}

function logExceptions({ toolName }: Operation, exceptions: unknown[], redact: Redact): void {
  const distinct = new Map(exceptions.map((error) => [messageOf(error), error]));
  for (const [message, error] of [...distinct].slice(0, MAX_LOGGED)) {
    const stack = error instanceof Error && error.stack?.includes(message) ? error.stack : message;
    log(`${toolName} met an exception, which its caller is not shown: ${redact(stack)}`);
  }
}
