// What is wrong with a value, worded for a model that will try again. It never quotes one: it may be private, or huge.
import { memoized } from '../../support/index.js';
import type { EnumShape, NumberShape, TextShape } from './types.js';

/** One fault repeated in each item of a long list would fill the heap. */
export const MAX_PROBLEMS = 100;

export const MAX_CHOICES_SHOWN = 60;
const MAX_NEAREST = 20;

export function mismatch(expected: string, value: unknown): string {
  if (value === undefined) return `required, expected ${expected}`;
  return `expected ${expected}, received ${kindOf(value)}`;
}

/** In the words of JSON Schema. */
export function kindOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export function notAChoice(values: readonly unknown[], value: unknown): string {
  return `${value === undefined ? 'required, ' : ''}expected one of ${choices(values)}`;
}

/** For an argument. Where there are too many values to list, the nearest are the likeliest to be meant. */
export function enumProblem(shape: EnumShape, value: unknown): string {
  const { values, excerpt } = shape;
  if (values.length <= MAX_CHOICES_SHOWN) return notAChoice(values, value);
  const given = pairsOf(typeof value === 'string' ? value : '');
  const likenessOf = (own: Set<string>): number =>
    [...given].filter((pair) => own.has(pair)).length / (own.size + given.size);
  const scored = spellingsOf(shape).map(({ name, pairs }) => ({ name, likeness: Math.max(...pairs.map(likenessOf)) }));
  const nearest = scored.sort((a, b) => b.likeness - a.likeness).slice(0, MAX_NEAREST);
  const all = `${values.length} values${excerpt ? ` of ${excerpt.name}` : ''}`;
  return `${value === undefined ? 'required, ' : ''}expected one of the ${all}, such as ${choices(nearest.map(({ name }) => name))}`;
}

/** A model may write what a value means, such as "German" for `de`. A line about a value starts with that value. */
const spellingsOf = memoized(({ values, description = '' }: EnumShape) => {
  const meanings = new Map(Array.from(description.matchAll(/^(\w+): (.*)/gm), ([, name, meaning]) => [name, meaning]));
  return values.map((name) => ({ name, pairs: [name, meanings.get(name) ?? name].map(pairsOf) }));
});

/** Each two neighbouring characters, whatever their case, with the start and the end as characters. */
function pairsOf(text: string): Set<string> {
  const letters = `^${text.slice(0, 100).toLowerCase().replace(/[\W_]/g, '')}$`;
  return new Set(Array.from(letters.slice(1), (_, index) => letters.slice(index, index + 2)));
}

export function unknownKeys(unknown: readonly string[], valid: readonly string[]): string {
  const advice = valid.length > 0 ? `valid keys are ${choices(valid)}` : 'it takes no keys';
  return `unknown key ${choices(unknown.map((key) => key.slice(0, 100).toWellFormed()))}; ${advice}`;
}

export function notOneKey(valid: readonly string[]): string {
  return `expected exactly one of the keys ${valid.join(', ')}`;
}

function choices(values: readonly unknown[]): string {
  const shown = values.slice(0, MAX_CHOICES_SHOWN).map((value) => JSON.stringify(value));
  const rest = values.length - shown.length;
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export const INT_RANGE = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

export function numberProblem(shape: NumberShape, value: unknown): string | undefined {
  const isInt = shape.kind === 'int';
  if (!(isInt ? Number.isInteger(value) : Number.isFinite(value))) return mismatch(isInt ? 'integer' : 'number', value);
  if (shape.enum && !shape.enum.includes(value as number)) return notAChoice(shape.enum, value);
  const { minimum = isInt ? INT_RANGE.minimum : -Infinity, maximum = isInt ? INT_RANGE.maximum : Infinity } = shape;
  if (minimum <= (value as number) && (value as number) <= maximum) return undefined;
  if (isInt) return `expected an integer from ${minimum} to ${maximum}`;
  return (value as number) < minimum ? `expected at least ${minimum}` : `expected at most ${maximum}`;
}

export function textProblem(shape: TextShape, text: string): string | undefined {
  const { minLength = 0, maxLength = Infinity, pattern } = shape;
  if (shape.enum && !shape.enum.includes(text)) return notAChoice(shape.enum, text);
  if (minLength > 0 || text.length > maxLength) {
    let length = 0;
    for (const _ of text) length++;
    if (length < minLength) return `expected at least ${minLength} characters, received ${length}`;
    if (length > maxLength) return `expected at most ${maxLength} characters, received ${length}`;
  }
  return pattern && !pattern.test(text) ? noMatch(pattern.source) : undefined;
}

export function noMatch(pattern: string): string {
  return `expected a string that matches ${pattern}`;
}
