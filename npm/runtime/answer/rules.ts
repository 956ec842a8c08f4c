// What one of the engine's rules finds in an answer, and how a model is told of it.

import { clip, isObject, valueAt } from '../../support/index.js';
import { type GraphQLErrorEntry, NO_MESSAGE } from '../errors/index.js';
import type { Problem, ResultData } from '../shape/index.js';
import { fieldsOf, isEmpty, ownNames, type Place, typenameOf, withOwnNames } from './places.js';

const MAX_NAME_LENGTH = 100;

/** A member goes by its type. */
function nameOf(value: unknown): unknown {
  return isObject(value) ? typenameOf(value) : value;
}

/** Whether the place has what its rule looks for. */
export function matches({ rule, value, stop }: Place): boolean {
  if (stop || rule?.unless?.values.includes(valueAt(value, [rule.unless.key]) as string)) return false;
  if (rule?.values) return rule.values.some((named) => named === nameOf(value));
  if (rule?.passing) return isObject(value) && !rule.passing.some((named) => named === nameOf(value));
  return !isEmpty(value);
}

/** Some servers give an error with nothing in it where they mean none. One in a list still counts. */
export function refuses(place: Place): boolean {
  const { rule, path, value } = place;
  if (!matches(place)) return false;
  if (rule?.values || !isObject(value) || typeof path.at(-1) === 'number') return true;
  const fields = fieldsOf(value);
  return fields.length === 0 || fields.some(([, inner]) => !isEmpty(inner));
}

/** For a place that refuses nothing: whether it is the API's own word that all went well. */
export function clears({ rule, value, stop }: Place): boolean {
  return !stop && (rule?.values ? value !== null && !Array.isArray(value) : !isObject(value));
}

/** For data with no refusal: the members and enum values that a rule does not know. Each may be one. */
export function unknownNames(signs: Place[]): Problem[] {
  return signs.flatMap(({ rule, path, value, stop }) => {
    const name = nameOf(value);
    return !stop && typeof name === 'string' && rule?.passing?.includes(name) === false
      ? { path: ownNames(path), message: `${JSON.stringify(clip(name, MAX_NAME_LENGTH))} is not in the schema` }
      : [];
  });
}

/** A refusal or a doubt in the form of an error. What it has beside its message becomes the `extensions`. */
export function asEntry({ rule, path, value, holder, stop }: Place): GraphQLErrorEntry {
  const { values, passing, messages = ['message'] } = rule ?? {};
  const isNamed = Boolean(values ?? passing ?? stop);
  if (!isObject(value) && !isNamed && !isEmpty(value)) return { message: String(value), path: ownNames(path) };

  const source = isObject(value)
    ? withoutEdge(value)
    : Object.fromEntries(messages.map((key) => [key, valueAt(holder, [key])]));
  const messageKey = messages.find((key) => valueAt(source, [key]) && typeof source[key] === 'string');
  const rest = fieldsOf(source).filter(([key, inner]) => key !== messageKey && inner != null);
  // A list's errors are all of one type, as a rule, so its name says nothing.
  const label = isObject(value) ? (isNamed || !messageKey) && typenameOf(value) : `is ${String(value) || 'empty'}`;
  return {
    message: [label, messageKey && source[messageKey]].filter(Boolean).join(': ') || NO_MESSAGE,
    path: ownNames(path),
    extensions: withOwnNames(Object.fromEntries(rest)) as Record<string, unknown>,
  };
}

/** An error in a connection is its edge's `node`. */
function withoutEdge(error: Record<string, unknown>): Record<string, unknown> {
  const node = Object.entries(error).find(([key]) => ownNames([key])[0] === 'node')?.[1];
  return isObject(node) && fieldsOf(error).every(([key, inner]) => inner === node || key === 'cursor') ? node : error;
}

/** Takes the API's refusals out of the data, so that what is left is what else came. */
export function removeRefusals(refusals: Place[], data: ResultData): void {
  for (const { rule, path, value, holder } of refusals.filter(matches)) {
    const parent = valueAt(data, path.slice(0, -1));
    const isMember = rule?.values && isObject(value);
    if (isMember && Array.isArray(parent)) parent[path.at(-1) as number] = { __typename: typenameOf(value) };
    else delete holder[path.findLast((key) => typeof key === 'string') as string];
  }
}
