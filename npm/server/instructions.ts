// The default advice to the model. Null means opposite things to an `openai-strict` tool and to any other.
import type { CallableTool } from '../runtime/index.js';
import { STRICT_ADVICE } from '../runtime/shape/index.js';

const START = 'These tools call a GraphQL API. Never guess the value of an optional argument.';
const PLAIN = 'omit an argument that you have no value for, and send null only to clear a value';

export function defaultInstructions(served: readonly CallableTool[]): string {
  const tools = served.filter((tool) => tool.isForModel);
  const strict = tools.filter((tool) => tool.isInputStrict);
  if (strict.length === 0) return `${START} In every tool, ${PLAIN}.`;
  if (strict.length === tools.length) return `${START} Their schemas require every key, so ${STRICT_ADVICE}.`;
  return `${START} Where a tool's schema requires every key and offers "__json", ${STRICT_ADVICE}. Where a key is optional, ${PLAIN}.`;
}
