import type { CallableTool } from '../runtime/call/index.js';
import { OperationError } from '../runtime/errors/index.js';

const MAX_SUGGESTIONS = 5;

/** A tool, by the name that the model knows. */
export interface Named {
  name: string;
  tool: CallableTool;
}

export function unknownName(kind: string, name: string, nearest: readonly { name: string }[]): OperationError {
  const names = nearest.slice(0, MAX_SUGGESTIONS).map((found) => found.name);
  const advice = names.length > 0 ? ` The nearest are: ${names.join(', ')}.` : '';
  return new OperationError(
    'arguments',
    `No ${kind} is named ${JSON.stringify(name.slice(0, 128).toWellFormed())}.${advice}`,
  );
}
