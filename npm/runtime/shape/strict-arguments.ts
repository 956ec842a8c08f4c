// Reads arguments in the `openai-strict` spelling, which crate/src/emit/catalog/openai_strict.rs advertises: null stands
// for an omitted key, and `{ "__json": TEXT }` for a real null, an open value or the fields that are not shown.
import { isObject, parseJson } from '../../support/index.js';
import { createMeasure } from './size.js';
import type { Problem, ReadArguments, Variables } from './types.js';

const JSON_KEY = '__json';

/** The variables are not yet checked. */
export function decodeStrictArguments(args: Variables): ReadArguments {
  const excess = createMeasure()(args);
  const problems = excess ? [excess] : [];
  return { variables: excess ? args : (decodeStrict(args, [], problems) as Variables), problems };
}

/** For a value whose size is known to be within the limits. */
export function decodeStrict(value: unknown, path: PropertyKey[], problems: Problem[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => decodeStrict(item, [...path, index], problems));
  if (!isObject(value)) return value;

  const given = Object.entries(value).filter(([key, inner]) => inner !== null && key !== JSON_KEY);
  const fields = Object.fromEntries(given.map(([key, inner]) => [key, decodeStrict(inner, [...path, key], problems)]));
  const text = value[JSON_KEY];
  if (text === undefined || text === null) return fields;

  const refuse = (message: string): undefined => void problems.push({ path: [...path, JSON_KEY], message });
  const parsed = typeof text === 'string' ? parseJson(text) : undefined;
  if (parsed === undefined) return refuse('expected a string that holds valid JSON');
  if (given.length === 0) return parsed;
  if (!isObject(parsed)) return refuse('expected a JSON object, since it stands beside other keys');
  const repeated = given.find(([key]) => Object.hasOwn(parsed, key));
  return repeated ? refuse(`"${repeated[0]}" is given both here and beside it`) : { ...fields, ...parsed };
}
