// A tool gives a number that a double would change as a string. In a script, `+` would join it to the others.
import { longNumbersIn } from '../../../runtime/answer/index.js';
import type { Api } from '../../../runtime/call/index.js';
import { clip } from '../../../support/index.js';

/** What one script was given. Each is the first of its kind. */
export interface LongNumbers {
  rounded?: string;
  keptAsText?: string;
}

const MAX_SHOWN_LENGTH = 40;

/** For one call. Only the API's answer tells such a number from a string that the API sent, which stays one. */
export function readLongNumbers({ send }: Api, seen: LongNumbers) {
  const literals = new Set<unknown>();

  function revive(_key: string, value: unknown): unknown {
    if (!literals.has(value)) return value;
    const literal = value as string;
    // A whole number may be an identifier, which rounding would make someone else's.
    const isRounded = /[.e]/i.test(literal) && Number.isFinite(Number(literal));
    seen[isRounded ? 'rounded' : 'keptAsText'] ??= clip(literal, MAX_SHOWN_LENGTH);
    return isRounded ? Number(literal) : literal;
  }

  const watching: Api['send'] = async (...request) => {
    const exchange = await send(...request);
    for (const { literal } of longNumbersIn(exchange.answer.body)) literals.add(literal);
    return exchange;
  };
  const withNumbers = (json: string): string => (literals.size > 0 ? JSON.stringify(JSON.parse(json, revive)) : json);
  return { send: watching, withNumbers };
}

/** Rounding is told only if the result has enough digits to show it. */
export function longNumberNotes({ rounded, keptAsText }: LongNumbers, result = ''): (string | undefined)[] {
  const shown = /[\d.]{16}/.test(result) ? rounded : undefined;
  return [
    shown && `Long decimals, such as ${shown}, were rounded to about 16 digits.`,
    keptAsText &&
      `Whole numbers past 2^53, such as ${keptAsText}, came as strings. Add or order them only through BigInt().`,
  ];
}
