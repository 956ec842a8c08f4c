// The selections that calls have asked for. A model tends to repeat them, as when it pages.

import { LruMap } from 'toad-cache';
import { type Api, type ListedField, projectRootField } from '../../engine/root-fields.js';
import { operationReader } from '../../manifest/index.js';
import type { Operation } from '../../runtime/operation/index.js';
import { type Problem, readPaths } from '../../runtime/shape/index.js';

const MAX_KEPT = 256;

export type Selected = Pick<Operation, 'text' | 'scopes' | 'rules' | 'result'>;

export type Project = (field: ListedField, entries: readonly string[]) => Selected | { problems: Problem[] };

export function createProjections(api: Api): Project {
  const kept = new LruMap<Selected>(MAX_KEPT);

  return (field, entries) => {
    const { paths, problems } = readPaths(entries);
    if (problems.length > 0) return { problems };
    const steps = paths.map((path) => path.steps);
    const key = JSON.stringify([field.toolName, steps]);
    const known = kept.get(key);
    if (known) return known;

    const projection = projectRootField(api, field, steps);
    if ('problems' in projection) {
      const entryOf = (index: number | null): number[] => (index === null ? [] : [paths[index]?.index as number]);
      return { problems: projection.problems.map(({ index, message }) => ({ path: entryOf(index), message })) };
    }
    const { scopes, rules, result } = operationReader(projection)(projection.operation);
    const selected = { text: projection.text, scopes, rules, result };
    // Only paths that were accepted are bounded in size.
    kept.set(key, selected);
    return selected;
  };
}
