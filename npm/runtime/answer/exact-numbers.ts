// `JSON.parse` rounds a number to a double, and on Node 20 its reviver cannot see the digits.
import { losesDigits } from '../../support/index.js';

/** A double holds any 15 digits, with an exponent of two. A string that looks like this only costs a second parse. */
const LONG_NUMBER = /[:,[]\s*(-?[\d.]{16,}(?:[eE][+-]?\d+)?|-?[\d.]+[eE][+-]?\d{3,})/g;

/** Parses valid JSON with a string for each number that a double would change. It gives nothing if there can be none. */
export async function parseKeepingDigits(json: string): Promise<unknown> {
  if (longNumbersIn(json).next().done) return undefined;
  const { parse } = await import('lossless-json');
  return parse(json, null, {
    parseNumber: (text) => (losesDigits(text) ? text : Number(text)),
    // As `JSON.parse` does.
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** The numbers that a double would change, as they are written. */
export function* longNumbersIn(json: string): Generator<string> {
  for (const [, literal = ''] of json.matchAll(LONG_NUMBER)) if (losesDigits(literal)) yield literal;
}
