// `JSON.parse` rounds a number to a double, and on Node 20 its reviver cannot see the digits.
import type * as z from 'zod';
import { checkResult, type Problem } from '../module/check.js';
import { withRoomFor } from '../module/giving-up.js';
import { expectsFloat } from '../module/scalars.js';
import { valueAt } from '../support/index.js';

const ADVICE =
  'the API sent an integer past 2^53, which a number cannot hold. If this is a custom scalar, the owner of the ' +
  'server should let it be a string too, as in scalarSchemas: { Long: "z.union([z.number(), z.string()])" }';

/** A double holds any 15 digits, with an exponent of two. A string that looks like this only costs a second parse. */
const LONG_NUMBER = /[:,[]\s*(-?[\d.]{16,}(?:[eE][+-]?\d+)?|-?[\d.]+[eE][+-]?\d{3,})/g;

export interface ExactJson {
  value: unknown;
  /** How many numbers became strings. */
  count: number;
}

/** Parses valid JSON with a string for each number that a double would change. It gives nothing if there is none. */
export async function parseKeepingDigits(json: string): Promise<ExactJson | undefined> {
  if (!mayLoseDigits(json)) return undefined;
  const { parse } = await import('lossless-json');
  let count = 0;
  const value = parse(json, null, {
    parseNumber(text) {
      if (!losesDigits(text)) return Number(text);
      count++;
      return text;
    },
    // As `JSON.parse` does.
    onDuplicateKey: ({ newValue }) => newValue,
  });
  return count > 0 ? { value, count } : undefined;
}

function mayLoseDigits(json: string): boolean {
  for (const [, literal = ''] of json.matchAll(LONG_NUMBER)) if (losesDigits(literal)) return true;
  return false;
}

/** Every integer past 2^53 counts, so that one field's values have one type. */
function losesDigits(literal: string): boolean {
  const number = Number(literal);
  if (isPastSafeIntegers(number) && !/e/i.test(literal)) return true;
  return significantDigits(literal) !== significantDigits(String(number));
}

function significantDigits(literal: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(literal.replace(/[eE].*|\./g, ''))?.[0] ?? '';
}

function isPastSafeIntegers(number: number): boolean {
  return Math.abs(number) > Number.MAX_SAFE_INTEGER;
}

/**
 * Checks data that `parseKeepingDigits` gave. A `Float` in it becomes a number again, as does a fraction in a scalar
 * that is mapped to a number. `rounded` is the same data from `JSON.parse`, which tells those strings from the API's.
 */
export function checkRestoringFloats(schema: z.ZodType, exact: unknown, rounded: unknown, count: number): Problem[] {
  const wasNumber = ({ path }: Problem): boolean =>
    typeof valueAt(exact, path) === 'string' && typeof valueAt(rounded, path) === 'number';
  const mayBeRounded = (problem: Problem): boolean =>
    wasNumber(problem) && (expectsFloat(problem) || !isPastSafeIntegers(valueAt(rounded, problem.path) as number));

  // A union checks its branches only once its shared fields pass, so one round may not find every Float.
  for (;;) {
    // Each long number may be a problem, and finding only a hundred in each round would take quadratic time.
    const problems = withRoomFor(count, () => checkResult(schema, exact));
    const floats = problems.filter(mayBeRounded);
    if (floats.length === 0) {
      return problems.map((problem) => (wasNumber(problem) ? { ...problem, message: ADVICE } : problem));
    }
    for (const { path } of floats) {
      Reflect.set(valueAt(exact, path.slice(0, -1)) as object, path.at(-1) as PropertyKey, valueAt(rounded, path));
    }
  }
}
