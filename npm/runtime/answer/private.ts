// Keeps `@private` fields out of an answer's data, and of all that is said about it. Only an `import()` reaches this.
import { isObject, mapLeaves, REDACTED } from '../../support/index.js';
import { type GraphQLErrorEntry, withoutInternals } from '../errors/index.js';
import type { PrivateKeys, Problem } from '../shape/index.js';
import { fieldsOf, ownNames, type Place, type ResponsePath } from './places.js';

const PRIVATE_KEY = '(private)';
const WITHHELD = 'the details are private';

/** A shorter value is masked only as a whole word in its own case, or it would match much that only looks like it. */
const MIN_MASKED_LENGTH = 4;
const SHORT_LENGTHS = [1, 2, 3];

/** A part of a word, in the scripts that have case. Most others, such as Chinese, put no space around a name. */
const IN_WORD = /[\p{Cased}\p{N}_]/u;

/** A word, a number, an email address or a date. */
const WORD = /[\p{L}\p{N}]+(?:[@._+,/-][\p{L}\p{N}]+)*/gu;

export interface Concealer {
  data<Data>(data: Data): Data;
  errors(errors: GraphQLErrorEntry[], data: unknown): GraphQLErrorEntry[];
  place(place: Place): Place;
  problems(problems: Problem[]): Problem[];
}

export function concealerOf(keys: PrivateKeys): Concealer {
  return {
    data: (data) => withoutPrivate(keys, data),
    errors: (errors, data) => concealErrors(keys, errors, data),
    place: (place) => concealPlace(keys, place),
    problems: (problems) => concealProblems(keys, problems),
  };
}

/** A copy as far as it differs. The data need not fit its shape. */
function withoutPrivate<Value>(keys: PrivateKeys | undefined, value: Value): Value {
  if (!keys) return value;
  if (Array.isArray(value)) return value.map((item) => withoutPrivate(keys, item)) as Value;
  if (!isObject(value)) return value;
  const kept = Object.entries(value).flatMap(([key, inner]) => {
    const below = keys.get(key);
    return below === true ? [] : [[key, withoutPrivate(below, inner)]];
  });
  return Object.fromEntries(kept);
}

/** `path` goes no further than a private field. With none on the way, `keys` are those at its end. */
function follow(root: PrivateKeys, whole: readonly PropertyKey[]): { path?: ResponsePath; keys?: PrivateKeys } {
  const steps = ownNames(whole as ResponsePath);
  let keys = root;
  for (const [index, step] of steps.entries()) {
    // An index may come as text, and no field's name starts with a digit.
    const below = /^\d/.test(String(step)) ? keys : keys.get(String(step));
    if (!below) return {};
    if (below === true) return { path: [...steps.slice(0, index), PRIVATE_KEY] };
    keys = below;
  }
  return { keys };
}

function concealProblems(keys: PrivateKeys, problems: Problem[]): Problem[] {
  return problems.map((problem) => {
    const path = follow(keys, problem.path).path;
    return path ? { path, message: WITHHELD } : problem;
  });
}

/** A refusal or a doubt, with only what may be told of it. */
function concealPlace(keys: PrivateKeys, place: Place): Place {
  const own = follow(keys, place.path);
  if (own.path) return { path: own.path, value: WITHHELD, holder: {} };
  const outer = place.path.slice(
    0,
    place.path.findLastIndex((step) => typeof step === 'string'),
  );
  const value = withoutPrivate(own.keys, place.value);
  return { ...place, value, holder: withoutPrivate(follow(keys, outer).keys, place.holder) };
}

/** An error at a private field may quote it, so only its place stays. Any other may quote a private value too. */
function concealErrors(keys: PrivateKeys, errors: GraphQLErrorEntry[], data: unknown): GraphQLErrorEntry[] {
  if (errors.length === 0) return errors;
  const maskKnown = masking(privateValues(keys, data));
  const mask = (leaf: unknown): unknown => withoutLikelyValues(maskKnown(leaf));
  return errors.map((error) => {
    const path = follow(keys, error.path ?? []).path;
    if (path) return { message: WITHHELD, path };
    const extensions = error.extensions && (mapLeaves(error.extensions, mask) as Record<string, unknown>);
    // A code may have digits, and both the model and the verdict go by it.
    if (extensions && error.extensions?.code != null) extensions.code = mapLeaves(error.extensions.code, maskKnown);
    return { ...error, message: mask(error.message) as string, ...(extensions && { extensions }) };
  });
}

/**
 * An API may quote a value that it does not return, as when it refuses a write. Only its look can then tell it from
 * the reason around it: account numbers, amounts, dates and email addresses have a digit or an `@`.
 */
function withoutLikelyValues(leaf: unknown): unknown {
  const isLikely = (word: string): boolean => word.length >= MIN_MASKED_LENGTH && /[\p{N}@]/u.test(word);
  if (typeof leaf === 'number') return isLikely(`${leaf}`) ? REDACTED : leaf;
  if (typeof leaf !== 'string') return leaf;
  // Stack traces go first, since they are known by their line numbers.
  return withoutInternals(leaf).replace(WORD, (word) => (isLikely(word) ? REDACTED : word));
}

/** An answer may have thousands of both errors and values, so a text is read once and not once for each value. */
function masking(found: string[]): (leaf: unknown) => unknown {
  // An error may quote a value as JSON does.
  const spellings = found.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
  const values = new Set(spellings.map((value) => (value.length < MIN_MASKED_LENGTH ? value : folded(value))));
  const lengthsByStart = new Map<string, Set<number>>();
  for (const value of values) {
    if (value.length < MIN_MASKED_LENGTH) continue;
    const start = value.slice(0, MIN_MASKED_LENGTH);
    lengthsByStart.set(start, (lengthsByStart.get(start) ?? new Set<number>()).add(value.length));
  }
  return (leaf) => {
    const text = String(leaf);
    const lower = folded(text);
    const isMaskedAt = (at: number, length: number): boolean =>
      at + length <= text.length &&
      (length >= MIN_MASKED_LENGTH
        ? values.has(lower.slice(at, at + length))
        : values.has(text.slice(at, at + length)) && !IN_WORD.test(text.charAt(at - 1) + text.charAt(at + length)));
    let [masked, end] = ['', 0];
    for (let at = 0; at < text.length; at++) {
      for (const length of [...SHORT_LENGTHS, ...(lengthsByStart.get(lower.slice(at, at + MIN_MASKED_LENGTH)) ?? [])]) {
        if (at + length <= end || !isMaskedAt(at, length)) continue;
        // Values that overlap become one mark.
        if (at >= end) masked += text.slice(end, at) + REDACTED;
        end = at + length;
      }
    }
    return end > 0 ? masked + text.slice(end) : leaf;
  };
}

/** An error may say "on hold" of `ON_HOLD`. Each character keeps its place. */
function folded(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ').replaceAll('_', ' ');
}

function privateValues(keys: true | PrivateKeys | undefined, value: unknown): string[] {
  if (!keys || value == null || typeof value === 'boolean') return [];
  if (Array.isArray(value)) return value.flatMap((item) => privateValues(keys, item));
  if (!isObject(value)) return keys === true && value !== '' ? [`${value}`] : [];
  return fieldsOf(value).flatMap(([key, inner]) => privateValues(keys === true || keys.get(key), inner));
}
