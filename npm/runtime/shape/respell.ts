// Reads text as the JSON value that it spells, for both checks of arguments.
import { losesDigits, parseJson } from '../../support/index.js';

/** The value of this JSON type that `text` spells, or else `text`. */
export function fromText(text: string, type: unknown, { mayRound = false } = {}): unknown {
  if (type === undefined || type === 'string') return text;
  const parsed = parseJson(type === 'boolean' ? text.toLowerCase() : text);
  const found = Array.isArray(parsed) ? 'array' : parsed === null ? 'null' : typeof parsed;
  if (found !== (type === 'integer' ? 'number' : type)) return text;
  return found === 'number' && !mayRound && losesDigits(text.trim()) ? text : parsed;
}
