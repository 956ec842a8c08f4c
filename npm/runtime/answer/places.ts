// The places in an answer that the engine's paths name, and the fields that it added to see them.

import { isObject, valueAt } from '../../support/index.js';
import type { Rule, Steps, VerdictRules } from '../operation/index.js';
import type { ResultData } from '../shape/index.js';

/** Response keys and indexes, as in a GraphQL error. */
export type ResponsePath = (string | number)[];

export interface Place {
  path: ResponsePath;
  value: unknown;
  /** The object whose field it is, or is an item of. */
  holder: Record<string, unknown>;
  /** What ended the way early, if anything did: a null or an empty list, or a member that the path does not name. */
  stop?: 'nothing' | 'member';
  /** The rule that looks at it. */
  rule?: Rule;
}

/** Starts the alias of each field that the engine adds. More underscores keep those of different types apart. */
const ADDED = /^_mcp_+/;
const ADDED_TYPENAME = '_mcp_typename';

/** Each value at a rule's path, through lists. A key that the answer leaves out, as under `@skip`, gives no place. */
export function placesAt(data: ResultData, rule: Rule): Place[] {
  function follow(step: Steps[number], place: Place, isOfMember: boolean): Place[] {
    const { path, value, stop } = place;
    if (stop) return [place];
    if (!isObject(value)) return [{ ...place, stop: 'nothing' }];
    if (typeof step !== 'string') return [step.on === typenameOf(value) ? place : { ...place, stop: 'member' }];
    // The reading of the answer cannot fill in the nulls of what the engine added, or of a member that only it names.
    const isAdded = [...path, step].some((key) => ADDED.test(`${key}`));
    const isEmptyMember = isOfMember && fieldsOf(value).length === 0;
    if (!Object.hasOwn(value, step) && !isAdded && !isEmptyMember) return [];
    return itemsOf({ path: [...path, step], value: valueAt(value, [step]) ?? null, holder: value, rule });
  }
  const root: Place = { path: [], value: data, holder: data, rule };
  return rule.at.reduce<Place[]>(
    (places, step, index) => places.flatMap((place) => follow(step, place, isObject(rule.at[index - 1]))),
    [root],
  );
}

/** The place itself, unless it is a list that has items. */
export function itemsOf(place: Place): Place[] {
  const { path, value: list } = place;
  if (!Array.isArray(list) || list.length === 0) return [place];
  return list.flatMap((value, index) => itemsOf({ ...place, path: [...path, index], value }));
}

/** Null, false, zero or empty. A long integer's zero comes as text. */
export function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : !value || value === '0';
}

/** Whether there is anything in it but nulls and the names of types. */
export function hasValue(value: unknown): boolean {
  if (typeof value !== 'object') return value !== undefined;
  return value !== null && fieldsOf(value).some(([, inner]) => hasValue(inner));
}

export function typenameOf(value: unknown): unknown {
  return valueAt(value, ['__typename']) ?? valueAt(value, [ADDED_TYPENAME]);
}

/** Without the name of its type. */
export function fieldsOf(object: object): [string, unknown][] {
  return Object.entries(object).filter(([key]) => key !== '__typename' && key !== ADDED_TYPENAME);
}

/** Takes the fields that the engine added out of the data. A member that is left empty gets its name. */
export function removeAdded({ amended = [] }: VerdictRules, data: ResultData): void {
  for (const { value } of amended.flatMap((at) => placesAt(data, { at }))) {
    if (!isObject(value)) continue;
    const typename = typenameOf(value);
    for (const key of Object.keys(value)) if (ADDED.test(key)) delete value[key];
    if (typename && Object.keys(value).length === 0) value.__typename = typename;
  }
}

export function ownNames(path: ResponsePath): ResponsePath {
  return path.map((key) => (typeof key === 'string' ? key.replace(ADDED, '') : key));
}

export function withOwnNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withOwnNames);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.replace(ADDED, ''), withOwnNames(inner)]));
}
