// The selections that calls have asked for. A model tends to repeat them, as when it pages.

import { LruMap } from 'toad-cache';
import {
  type Api,
  type ListedField,
  type PathProblem,
  projectRootField,
  type Texts,
} from '../../engine/root-fields.js';
import type { VerdictRules } from '../../runtime/operation/index.js';
import type { Shape } from '../../runtime/shape/index.js';
import { createShapeParser } from './shapes.js';

const MAX_KEPT = 256;

export interface Selected extends Texts {
  rules: VerdictRules;
  result: Shape;
}

export type Project = (field: ListedField, paths: readonly string[]) => Selected | { problems: PathProblem[] };

export function createProjections(api: Api): Project {
  const kept = new LruMap<Selected>(MAX_KEPT);

  return (field, paths) => {
    const key = JSON.stringify([field.toolName, paths]);
    const selected = kept.get(key) ?? select(api, field, paths);
    // Only paths that were accepted are bounded in size.
    if ('problems' in selected) return selected;
    kept.set(key, selected);
    return selected;
  };
}

function select(api: Api, field: ListedField, paths: readonly string[]): ReturnType<Project> {
  const projection = projectRootField(api, field, paths);
  if ('problems' in projection) return projection;
  const { result, ...texts } = projection;
  const { root, named, rules = {} } = result;
  return { ...texts, rules, result: createShapeParser(named)(root) };
}
