// Keeps `@private` fields out of all that is said about an answer: its errors, refusals, doubts and problems.
import { isObject, MAX_LISTED, mapLeaves, REDACTED } from '../../support/index.js';
import type { GraphQLErrorEntry } from '../errors/index.js';
import { type PrivateKeys, type Problem, withoutPrivate } from '../shape/index.js';
import { fieldsOf, ownNames, type Place, type ResponsePath } from './places.js';

const PRIVATE_KEY = '(private)';
const WITHHELD = 'the details are private';

/** A shorter value would match words and numbers that only look like it. */
const MIN_MASKED_LENGTH = 4;

/** `path` goes no further than a private field. With none on the way, `keys` are those at its end. */
function follow(root: PrivateKeys, whole: readonly PropertyKey[]): { path?: ResponsePath; keys?: PrivateKeys } {
  const steps = ownNames(whole as ResponsePath);
  let keys = root;
  for (const [index, step] of steps.entries()) {
    const below = typeof step === 'string' ? keys.get(step) : keys;
    if (!below) return {};
    if (below === true) return { path: [...steps.slice(0, index), PRIVATE_KEY] };
    keys = below;
  }
  return { keys };
}

export function concealProblems(keys: PrivateKeys | undefined, problems: Problem[]): Problem[] {
  return problems.map((problem) => {
    const path = keys && follow(keys, problem.path).path;
    return path ? { path, message: WITHHELD } : problem;
  });
}

/** A refusal or a doubt, with only what may be told of it. */
export function concealPlace(keys: PrivateKeys | undefined, place: Place): Place {
  if (!keys) return place;
  const own = follow(keys, place.path);
  if (own.path) return { path: own.path, value: WITHHELD, holder: {} };
  const outer = place.path.slice(
    0,
    place.path.findLastIndex((step) => typeof step === 'string'),
  );
  const value = withoutPrivate(own.keys, place.value);
  return { ...place, value, holder: withoutPrivate(follow(keys, outer).keys, place.holder) };
}

/** An error at a private field may quote it, so only its place stays. Any other may quote a value that `data` has. */
export function concealErrors(
  keys: PrivateKeys | undefined,
  errors: GraphQLErrorEntry[],
  data: unknown,
): GraphQLErrorEntry[] {
  if (!keys || errors.length === 0) return errors;
  const values = [...new Set(privateValues(keys, data))].sort((a, b) => b.length - a.length);
  function mask(leaf: unknown): unknown {
    const masked = values.reduce((text, value) => text.replaceAll(value, REDACTED), String(leaf));
    return masked === String(leaf) ? leaf : masked;
  }
  return errors.map((error, index) => {
    const path = follow(keys, error.path ?? []).path;
    if (path) return { message: WITHHELD, path };
    // A model is shown no more of them, and each costs a search for every value.
    if (index >= MAX_LISTED) return error;
    const extensions = error.extensions && (mapLeaves(error.extensions, mask) as Record<string, unknown>);
    return { ...error, message: mask(error.message) as string, ...(extensions && { extensions }) };
  });
}

function privateValues(keys: true | PrivateKeys | undefined, value: unknown): string[] {
  if (!keys || value == null || typeof value === 'boolean') return [];
  if (Array.isArray(value)) return value.flatMap((item) => privateValues(keys, item));
  if (!isObject(value)) return keys === true && `${value}`.length >= MIN_MASKED_LENGTH ? [`${value}`] : [];
  return fieldsOf(value).flatMap(([key, inner]) => privateValues(keys === true || keys.get(key), inner));
}
