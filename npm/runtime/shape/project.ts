// The walk that projects: it keeps the chosen fields of a result, and never more than the operation selects.
import { isObject } from '../support/index.js';
import { possibleFieldsOf } from './objects.js';
import { notAChoice } from './problems.js';
import type { Problem, ResultData, Shape } from './types.js';

/** By key. An empty choice keeps all that is below. */
type Choice = Map<string, Choice>;

export interface Projection {
  /** Each has the index of its path. */
  problems: Problem[];
  apply(data: ResultData): ResultData;
}

/** Each path is response keys joined by dots. With none, all is kept. */
export function project(shape: Shape, paths: readonly string[]): Projection {
  const root: Choice = new Map();
  const problems: Problem[] = [];
  const whole = new Set<Choice>();
  for (const [index, path] of paths.entries()) {
    let [shapes, choice, prefix]: [readonly Shape[], Choice, string] = [[shape], root, ''];
    for (const key of path.split('.')) {
      const fields = possibleFieldsOf(shapes);
      const inner = fields.get(key);
      if (!inner) {
        const valid = fields.size > 0 ? [...fields.keys()].map((known) => prefix + known) : [prefix.slice(0, -1)];
        problems.push({ path: [index], message: notAChoice(valid, path) });
        break;
      }
      const next: Choice = choice.get(key) ?? new Map();
      choice.set(key, next);
      [shapes, choice, prefix] = [inner, next, `${prefix}${key}.`];
    }
    whole.add(choice);
  }
  for (const choice of whole) choice.clear();
  return { problems, apply: (data) => keep(data, root) as ResultData };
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
