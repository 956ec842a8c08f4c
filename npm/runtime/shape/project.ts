// The walk that projects: it keeps the chosen fields of a result, and never more than the operation selects.
import { isObject } from '../../support/index.js';
import { objectIn, possibleFieldsOf, unionsOf } from './objects.js';
import { readPaths } from './paths.js';
import { omit, type PrivateKeys } from './private.js';
import { MAX_CHOICES_SHOWN, notAChoice } from './problems.js';
import type { Outline, Problem, ResultData, Shape } from './types.js';

/** Each lists the valid paths, so more would only repeat them. */
const MAX_UNKNOWN_PATHS = 5;

/** By key. An empty choice keeps all that is below. */
type Choice = Map<string, Choice>;

export interface Projection {
  /** Each has the index of its path. */
  problems: Problem[];
  apply(data: ResultData): ResultData;
  /** Of what `apply` gives. */
  shape(): Shape;
}

/** With no paths, all is kept. What tells a union's members apart stays, as does each of `keeps` whose parent does. */
export function project(
  shape: Shape,
  entries: readonly string[],
  keeps: readonly (readonly string[])[] = [],
): Projection {
  const { paths, problems } = readPaths(entries);
  const root: Choice = new Map();
  const whole = new Set<Choice>();
  for (const { index, steps } of paths) {
    let [shapes, choice, prefix]: [readonly Shape[], Choice, string] = [[shape], root, ''];
    for (const key of fromRoot(shape, steps)) {
      const inner = possibleFieldsOf(shapes).get(key);
      if (!inner && isMember(shapes, key)) continue;
      if (!inner) {
        problems.push({ path: [index], message: notAChoice(pathsBelow(shapes, prefix), steps.join('.')) });
        break;
      }
      if (choice.size === 0) for (const typename of typenameKeys(shapes)) choice.set(typename, new Map());
      const next: Choice = choice.get(key) ?? new Map();
      choice.set(key, next);
      [shapes, choice, prefix] = [inner, next, `${prefix}${key}.`];
    }
    whole.add(choice);
    if (problems.length === MAX_UNKNOWN_PATHS) break;
  }
  for (const choice of whole) choice.clear();
  for (const path of keeps) keepBeside(root, path);
  return {
    problems,
    apply: (data) => keep(data, root) as ResultData,
    shape: () => omit(shape, unchosen([shape], root)),
  };
}

function unchosen(shapes: readonly Shape[], choice: Choice): PrivateKeys {
  const fields = choice.size > 0 ? [...possibleFieldsOf(shapes)] : [];
  return new Map(fields.map(([key, inner]) => [key, !choice.has(key) || unchosen(inner, choice.get(key) as Choice)]));
}

/** The keys that an operation selects at a path, with `.*` after each object, as the engine writes a root field's. */
export function outlineAt(result: Shape, steps: string[]): Outline {
  let [shapes, prefix]: [readonly Shape[], string] = [[result], ''];
  for (const key of fromRoot(result, steps)) {
    const inner = possibleFieldsOf(shapes).get(key);
    if (inner) [shapes, prefix] = [inner, `${prefix}${key}.`];
    else if (!isMember(shapes, key)) return { problem: notAChoice(pathsBelow(shapes, prefix), key) };
  }
  const keys = Array.from(possibleFieldsOf(shapes), ([key, inner]) => (inner.some(objectIn) ? `${key}.*` : key));
  return keys.length > 0 ? { fields: keys.join(' ') } : { value: 'a value with no fields.' };
}

/** A path may start below the only root field, as those of a root field's tool do. */
function fromRoot(result: Shape, steps: string[]): string[] {
  const [[key, inner] = ['', []], other] = possibleFieldsOf([result]);
  const [first = key] = steps;
  const isBelow = !other && first !== key && (possibleFieldsOf(inner).has(first) || isMember(inner, first));
  return isBelow ? [key, ...steps] : steps;
}

function isMember(shapes: readonly Shape[], name: string): boolean {
  const typenames = typenameKeys(shapes).flatMap((key) => possibleFieldsOf(shapes).get(key) ?? []);
  return typenames.some((typename) => typename.kind === 'typename' && typename.names.includes(name));
}

function typenameKeys(shapes: readonly Shape[]): string[] {
  const unions = shapes.flatMap((shape) => objectIn(shape) ?? []).flatMap(unionsOf);
  return unions.map(({ owner }) => owner.discriminator ?? '__typename');
}

function keepBeside(choice: Choice | undefined, [key = '', ...rest]: readonly string[]): void {
  if (!choice?.size) return;
  if (rest.length > 0) keepBeside(choice.get(key), rest);
  else choice.set(key, new Map());
}

/** As deep as can be listed whole. */
function pathsBelow(shapes: readonly Shape[], prefix: string): string[] {
  type Place = [prefix: string, shapes: readonly Shape[]];
  const open = (place: Place): Place[] => {
    const fields = [...possibleFieldsOf(place[1])];
    return fields.length > 0 ? fields.map(([key, inner]) => [`${place[0]}${key}.`, inner]) : [place];
  };
  let places = open([prefix, shapes]);
  for (;;) {
    const deeper = places.flatMap(open);
    if (deeper.length > MAX_CHOICES_SHOWN || deeper.every((place, index) => place === places[index])) break;
    places = deeper;
  }
  return places.map(([path]) => path.slice(0, -1));
}

function keep(value: unknown, choice: Choice): unknown {
  if (choice.size === 0) return value;
  if (Array.isArray(value)) return value.map((item) => keep(item, choice));
  if (!isObject(value)) return value;
  const kept = Object.entries(value).flatMap(([key, inner]) => {
    const below = choice.get(key);
    return below ? [[key, keep(inner, below)]] : [];
  });
  return Object.fromEntries(kept);
}
