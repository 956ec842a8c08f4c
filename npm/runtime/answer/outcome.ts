// Applies the engine's rules to a result. crate/src/emit/python/support/outcome.py is its twin.
import type { GraphQLErrorEntry } from '../errors/index.js';
import type { Outcome, RefusalRule, ResultData } from '../module/index.js';
import type { Problem } from '../shape/index.js';
import { isObject, valueAt } from '../support/index.js';

type Path = (string | number)[];

/** Starts the alias of each field that the engine adds. More underscores keep those of different types apart. */
const ADDED = /^_mcp_+/;
const ADDED_TYPENAME = '_mcp_typename';
const MAX_NAME_LENGTH = 100;

interface Reached {
  path: Path;
  value: unknown;
  /** The object whose field it is, or is an item of. */
  holder: Record<string, unknown>;
}

export interface Refusal extends Reached {
  rule: RefusalRule;
}

export function findRefusals({ refusals = [] }: Outcome, data: ResultData): Refusal[] {
  const found = refusals.flatMap((rule) =>
    reach(data, rule.at)
      .filter(({ value }) => refuses(rule, value))
      .map((reached) => ({ ...reached, rule })),
  );
  // A rule of `errorsAt` may name what a derived one does.
  return [...new Map(found.map((refusal) => [refusal.path.join('.'), refusal])).values()];
}

/** For data with no refusal: the members and enum values that a rule does not know. Each may be one. */
export function findUnjudged({ refusals = [] }: Outcome, data: ResultData): Problem[] {
  return refusals.flatMap(({ at, members, passing }) =>
    (passing ? reach(data, at) : []).flatMap(({ path, value }) => {
      const name = members ? typenameOf(value) : value;
      return typeof name === 'string' && !passing?.includes(name)
        ? { path: ownNames(path), message: `${JSON.stringify(name.slice(0, MAX_NAME_LENGTH))} is not in the schema` }
        : [];
    }),
  );
}

function refuses({ values, members }: RefusalRule, value: unknown): boolean {
  if (values) return values.some((failing) => failing === value);
  if (members) return members.some((member) => member === typenameOf(value));
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** Each value at a path, through lists and past nulls. */
function reach(data: ResultData, at: string): Reached[] {
  const items = (found: Reached): Reached[] =>
    Array.isArray(found.value)
      ? found.value.flatMap((value, index) => items({ ...found, path: [...found.path, index], value }))
      : [found];
  const follow = (step: string, found: Reached): Reached[] => {
    const { path, value } = found;
    if (!isObject(value)) return [];
    if (step.startsWith('(')) return step === `(${typenameOf(value)})` ? [found] : [];
    return items({ path: [...path, step], value: valueAt(value, [step]), holder: value });
  };
  return at
    .split('.')
    .reduce<Reached[]>(
      (all, step) => all.flatMap((found) => follow(step, found)),
      [{ path: [], value: data, holder: data }],
    );
}

function typenameOf(value: unknown): unknown {
  return valueAt(value, ['__typename']) ?? valueAt(value, [ADDED_TYPENAME]);
}

/** What it has beside its message becomes the `extensions`. */
export function refusalAsError({ rule, path, value, holder }: Refusal): GraphQLErrorEntry {
  const { values, messages = ['message'] } = rule;
  if (!values && !isObject(value)) return { message: String(value), path: ownNames(path) };

  const source = values ? Object.fromEntries(messages.map((key) => [key, valueAt(holder, [key])])) : value;
  const messageKey = messages.find((key) => valueAt(source, [key]) && typeof valueAt(source, [key]) === 'string');
  const label = values ? `is ${value}` : typenameOf(value);
  const rest = Object.entries(source as object).filter(
    ([key, inner]) => ![messageKey, '__typename', ADDED_TYPENAME].includes(key) && inner != null,
  );
  // A list's errors are all of one type, as a rule, so its name says nothing.
  const words = [(values || rule.members || !messageKey) && label, messageKey && valueAt(source, [messageKey])];
  return {
    message: words.filter(Boolean).join(': ') || 'no message was given',
    path: ownNames(path),
    extensions: withOwnNames(Object.fromEntries(rest)) as Record<string, unknown>,
  };
}

/** Takes the refusals out of the data, so that what is left is what else came. */
export function removeRefusals(refusals: Refusal[], data: ResultData): void {
  for (const { rule, path, value, holder } of refusals) {
    const parent = valueAt(data, path.slice(0, -1));
    if (rule.members && Array.isArray(parent)) parent[path.at(-1) as number] = { __typename: typenameOf(value) };
    else delete holder[path.findLast((key) => typeof key === 'string') as string];
  }
}

/** Takes the fields that the engine added out of the data. A member that is left empty gets its name. */
export function removeAdded({ amended = [] }: Outcome, data: ResultData): void {
  for (const { value } of amended.flatMap((at) => reach(data, at))) {
    if (!isObject(value)) continue;
    const typename = typenameOf(value);
    for (const key of Object.keys(value)) if (ADDED.test(key)) delete value[key];
    if (typename && Object.keys(value).length === 0) value.__typename = typename;
  }
}

export function ownNames(path: Path): Path {
  return path.map((key) => (typeof key === 'string' ? key.replace(ADDED, '') : key));
}

function withOwnNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withOwnNames);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.replace(ADDED, ''), withOwnNames(inner)]));
}
