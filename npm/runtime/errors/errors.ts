import type { Problem, ResultData } from '../shape/index.js';
import type { Verdict } from './verdicts.js';

export type OperationErrorKind =
  /** The document is a subscription. Nothing was sent. */
  | 'unsupported'
  /** The `mutations` option does not allow it. Nothing was sent. */
  | 'denied'
  /** The caller lacks a scope. Nothing was sent. */
  | 'scope'
  /** The variables are invalid. Nothing was sent. */
  | 'arguments'
  /** The claim or header of a bound variable is missing or invalid. Nothing was sent. */
  | 'binding'
  /** The `headers` or `context` function failed. Nothing was sent. */
  | 'credentials'
  /** The server has too much to do, or the API has asked for a pause. Nothing was sent. */
  | 'busy'
  /** The call took longer than `timeoutMs`. */
  | 'timeout'
  /** The caller's signal was aborted. */
  | 'cancelled'
  /** The answer is larger than `maxResponseBytes`, or a tool's result than `maxResultBytes`. */
  | 'size'
  /** No whole answer arrived. */
  | 'network'
  /** The status is not 2xx, and the body has no GraphQL errors to explain it. */
  | 'http'
  /** The status is 2xx, but the body is not a GraphQL response with data. */
  | 'response'
  /** The API reported GraphQL errors. */
  | 'graphql'
  /** The API refused in the result itself: by a list of errors, a flag, an error member or a status. */
  | 'rejected'
  /** The data does not have the shape that the operation selects. */
  | 'result';

/** One entry of a GraphQL response's `errors`. */
export interface GraphQLErrorEntry {
  message: string;
  path?: (string | number)[] | undefined;
  extensions?: Record<string, unknown> | undefined;
}

export type OperationErrorDetails = { cause?: unknown } & {
  [Key in 'status' | 'verdict' | 'problems' | 'graphqlErrors' | 'data']?: OperationError[Key] | undefined;
};

/** Why a call failed. The message is written for a model, which reads it and decides what to do next. */
export class OperationError extends Error {
  override readonly name = 'OperationError';
  readonly kind: OperationErrorKind;
  /** The HTTP status, if the API answered. */
  readonly status: number | undefined;
  /** What became of the write. A query's is `not-run`, since it has none. */
  readonly verdict: Verdict;
  /** Whether data has changed. A refused write's is `unknown`, since some APIs keep a part of what they refuse. */
  readonly effect: 'none' | 'unknown' | 'applied';
  /** What validation found, for the kinds `arguments` and `result`. */
  readonly problems: readonly Problem[];
  /** What the API reported, for the kinds `graphql` and `rejected`. For `http` and `response`, any reason in its body. */
  readonly graphqlErrors: readonly GraphQLErrorEntry[];
  /** What else came with those, unchecked. A generated tool shows it to the model, and the message does not hold it. */
  readonly data: ResultData | undefined;

  constructor(kind: OperationErrorKind, message: string, details: OperationErrorDetails = {}) {
    super(message, details);
    this.kind = kind;
    this.status = details.status;
    this.verdict = details.verdict ?? 'not-run';
    this.effect = this.verdict === 'not-run' ? 'none' : this.verdict === 'applied' ? 'applied' : 'unknown';
    this.problems = details.problems ?? [];
    this.graphqlErrors = details.graphqlErrors ?? [];
    this.data = details.data;
  }
}

/** Unlike `instanceof`, it also knows an error from the package's other copy, ESM or CommonJS. */
export function isOperationError(error: unknown): error is OperationError {
  return error instanceof Error && error.name === 'OperationError' && 'kind' in error;
}

/** For what a write threw. */
export function verdictOfError(error: unknown): Verdict {
  return isOperationError(error) ? error.verdict : 'unknown';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Gives a copy of an error's text or JSON without the call's credentials, or what could be its keys. */
export type Redact = <T>(value: T) => T;
