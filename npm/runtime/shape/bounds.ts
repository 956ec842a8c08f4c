// Holds a custom scalar to a `minimum` and a `maximum`. crate/src/build/decimals.rs and Python's scalars.py do the same.
import type { Bounds } from './types.js';

/** APIs differ on every other spelling, such as `1e3`, `1,000` or `010`, so a bound could not be sure of its value. */
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const MAX_LENGTH = 100;

export function boundsProblem({ minimum, maximum }: Bounds, value: unknown): string | undefined {
  const isDecimal = typeof value === 'string' && value.length <= MAX_LENGTH && DECIMAL.test(value);
  if (!isDecimal && !Number.isFinite(value)) {
    return `expected a decimal number such as "12.50", in at most ${MAX_LENGTH} characters, with no exponent, spaces, "+" or leading zeros`;
  }
  if (minimum !== undefined && isLess(String(value), String(minimum))) return `expected at least ${minimum}`;
  return maximum !== undefined && isLess(String(maximum), String(value)) ? `expected at most ${maximum}` : undefined;
}

/** Exactly, since a double cannot tell 100.000000000000000001 from 100. */
function isLess(one: string, other: string): boolean {
  const [a, b] = [scaled(one), scaled(other)];
  const least = Math.min(a.exponent, b.exponent);
  return a.digits * 10n ** BigInt(a.exponent - least) < b.digits * 10n ** BigInt(b.exponent - least);
}

function scaled(text: string): { digits: bigint; exponent: number } {
  const [mantissa = '', exponent = '0'] = text.split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}
