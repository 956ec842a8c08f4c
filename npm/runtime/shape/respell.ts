// Reads text as the JSON value that it spells, for both checks of arguments.
import { losesDigits, parseJson } from '../../support/index.js';
import { kindOf } from './problems.js';

export const isQuotedNull = (value: unknown): boolean => typeof value === 'string' && value.trim() === 'null';

/** The value of this JSON type that `text` spells, or else `text`. */
export function fromText(text: string, type: unknown, { mayRound = false } = {}): unknown {
  if (type === undefined || type === 'string') return text;
  const parsed = parseJson(type === 'boolean' ? text.toLowerCase() : text);
  const found = kindOf(parsed);
  if (found !== (type === 'integer' ? 'number' : type)) return text;
  return found === 'number' && !mayRound && losesDigits(text.trim()) ? text : parsed;
}
