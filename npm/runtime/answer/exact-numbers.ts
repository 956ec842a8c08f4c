// `JSON.parse` rounds a number to a double, and on Node 20 its reviver cannot see the digits.
import { losesDigits } from '../../support/index.js';

/** A double holds any 15 digits, with an exponent of two. A string that looks like this only costs the slower search. */
const LONG_VALUE = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;
const ESCAPE_QUOTE_OR_LONG = /\\.|"|-?[\d.]{16,}(?:[eE][+-]?\d+)?|-?[\d.]+[eE][+-]?\d{3,}/g;

/** Parses valid JSON with a string for each number that a double would change. It gives nothing if there is none. */
export function parseKeepingDigits(json: string): unknown {
  let [quoted, copied] = ['', 0];
  for (const { literal, index } of longNumbersIn(json)) {
    quoted += `${json.slice(copied, index)}"${literal}"`;
    copied = index + literal.length;
  }
  return copied > 0 ? JSON.parse(quoted + json.slice(copied)) : undefined;
}

/** The numbers that a double would change, as they are written. */
export function* longNumbersIn(json: string): Generator<{ literal: string; index: number }> {
  if (!LONG_VALUE.test(json)) return;
  let isInString = false;
  for (const { 0: literal, index } of json.matchAll(ESCAPE_QUOTE_OR_LONG)) {
    if (literal === '"') isInString = !isInString;
    else if (!isInString && losesDigits(literal)) yield { literal, index };
  }
}
