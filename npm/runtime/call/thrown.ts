// What a caller may hear of something that the team's own code threw. A library's error may quote a secret or a record.
import { log } from '../../support/index.js';
import { isOperationError, MAX_READ_LENGTH, messageOf, withoutInternals } from '../errors/index.js';
import type { Caller } from '../operation/index.js';
import { type ToolResult, toToolResult } from '../result/index.js';
import { createRedact } from '../transport/index.js';

/** What the language throws at a mistake in the code. A `RangeError` is more often a reason. */
const MISTAKES = ['TypeError', 'ReferenceError', 'SyntaxError', 'URIError', 'AggregateError'];

/** The words that were thrown for the caller to read. It gives nothing for a fault. */
export function reasonIn(thrown: unknown, caller: Caller): string | undefined {
  if (isOperationError(thrown)) return thrown.message;
  if (!isReason(thrown)) return undefined;
  const whole = withoutToken(messageOf(thrown), caller);
  const start = withoutInternals(whole);
  // Only its start is searched, and a long reason whose start is clean must not end there.
  return start.length === MAX_READ_LENGTH ? whole : start;
}

/** The error to give the caller of `name` in place of what was thrown. A fault goes to the log. */
export function errorForCaller(thrown: unknown, name: string, caller: Caller): Error {
  if (isOperationError(thrown)) return thrown;
  const reason = reasonIn(thrown, caller);
  if (reason) return new Error(reason);
  log(`${name} failed: ${withoutToken(describe(thrown), caller)}`);
  return new Error(`${name} failed with an unexpected error. The server's log says why.`);
}

/** For a handler of the user's own. Like an `Error`, it has a `cause` that is not sent, for `observeTool` to record. */
export function errorResult(error: unknown): ToolResult {
  const result = toToolResult({ kind: 'failed', error, text: errorForCaller(error, 'The tool', {}).message });
  return Object.defineProperty(result, 'cause', { value: error });
}

/** A reason is text, or an error with nothing but its message. One with a `code` or other fields is a library's. */
function isReason(thrown: unknown): boolean {
  if (typeof thrown === 'string' || isOperationError(thrown)) return true;
  if (!(thrown instanceof Error) || MISTAKES.includes(thrown.name) || 'code' in thrown) return false;
  if (Object.keys(thrown).some((key) => key !== 'name' && key !== 'message')) return false;
  const { cause, message } = thrown;
  if (cause === undefined) return true;
  // To wrap a fault in one's own words is a reason, unless they quote it.
  return cause instanceof Error && (!message.includes(cause.message) || isReason(cause));
}

/** Some platforms leave the message out of a stack. */
function describe(thrown: unknown): string {
  const [message, stack = ''] = [messageOf(thrown), thrown instanceof Error ? thrown.stack : ''];
  return stack.includes(message) ? stack : `${message} ${stack}`.trim();
}

function withoutToken(text: string, caller: Caller): string {
  return createRedact({ endpoint: new URL('graphql:thrown'), headers: {}, caller })(text);
}
