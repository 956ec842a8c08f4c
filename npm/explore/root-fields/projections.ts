// The selections that calls have asked for. A model tends to repeat them, as when it pages.
import {
  type Api,
  type ListedField,
  type PathProblem,
  projectRootField,
  type Texts,
} from '../../engine/root-fields.js';
import { type ObjectSchema, output, type ResultData } from '../../runtime/index.js';
import type { Outcome } from '../../runtime/module/types.js';
import { setRecent } from '../../runtime/support/index.js';
import { createValidators } from './validators.js';

const MAX_KEPT = 256;

export interface Selected extends Texts {
  outcome: Outcome;
  resultSchema: ObjectSchema<ResultData>;
}

export type Project = (field: ListedField, paths: readonly string[]) => Selected | { problems: PathProblem[] };

export function createProjections(api: Api): Project {
  const kept = new Map<string, Selected>();

  return (field, paths) => {
    const key = JSON.stringify([field.toolName, paths]);
    const selected = kept.get(key) ?? select(api, field, paths);
    // Only paths that were accepted are bounded in size.
    if ('problems' in selected) return selected;
    setRecent(kept, key, selected, MAX_KEPT);
    return selected;
  };
}

function select(api: Api, field: ListedField, paths: readonly string[]): ReturnType<Project> {
  const projection = projectRootField(api, field, paths);
  if ('problems' in projection) return projection;
  const { result, ...texts } = projection;
  const { root, definitions, outcome = {} } = result;
  const resultSchema = output<ResultData>(() => createValidators(definitions, 'output').of(JSON.parse(root)));
  return { ...texts, outcome, resultSchema };
}
