import { isOperationError, messageOf, type OperationErrorKind, partialErrors } from '../errors/index.js';
import type { ResultData } from '../module/index.js';
import { isObject, valueAt } from '../support/index.js';

/** What a tool's handler returns, on MCP SDK 1 and 2. An interface would not fit their index signatures. */
export type ToolResult = {
  content: { type: 'text'; text: string }[];
  structuredContent?: ResultData;
  isError?: true;
};

/** How a call ended. `error` is a failure that is not an `OperationError`, and `unknown` a name that is no tool's. */
export type Outcome = 'ok' | 'partial' | 'error' | 'unknown' | OperationErrorKind;

/** Kept beside the results, so that clients are not sent it. */
const failures = new WeakMap<object, Outcome>();

export function successResult(data: ResultData): ToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: data };
}

/** Has no `structuredContent`: SDK 1's client would check it against the output schema and throw. */
export function errorResult(error: unknown): ToolResult {
  const result: ToolResult = { content: [{ type: 'text', text: messageOf(error) }], isError: true };
  failures.set(result, outcomeOfError(error));
  return result;
}

export function outcomeOfError(error: unknown): Outcome {
  return isOperationError(error) ? error.kind : 'error';
}

export function outcomeOfData(data: unknown): Outcome {
  return isObject(data) && partialErrors(data).length > 0 ? 'partial' : 'ok';
}

export function outcomeOfResult(result: object): Outcome {
  if (valueAt(result, ['isError'])) return failures.get(result) ?? 'error';
  return outcomeOfData(valueAt(result, ['structuredContent']));
}
