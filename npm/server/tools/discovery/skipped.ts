// The root fields that have no tool. Search names them, so that a model does not go on looking for one.
import type { Api, RootFieldOrigin, SkippedField } from '../../../runtime/call/index.js';
import type { Row, Table } from '../table.js';

export interface Skipped extends Omit<SkippedField, 'coordinate'> {
  /** Its coordinate, after the group's prefix. No tool has such a name, since it holds a dot. */
  name: string;
  api: Api;
  /** The names of the tools that the same schema gave. */
  siblings: readonly string[];
}

/** An owner who serves only some of a schema's tools may mean to hide the rest, so then none of its fields is named. */
export function skippedIn(table: Table): Skipped[] {
  const origins = new Map<Api, Map<RootFieldOrigin, string[]>>();
  for (const { name, api, tool } of table.values()) {
    if (!tool.origin?.skipped.length) continue;
    const ofApi = origins.get(api) ?? new Map<RootFieldOrigin, string[]>();
    origins.set(api, ofApi.set(tool.origin, [...(ofApi.get(tool.origin) ?? []), name]));
  }
  return [...origins].flatMap(([api, ofApi]) =>
    [...ofApi].flatMap(([{ toolCount, skipped }, siblings]) =>
      siblings.length < toolCount
        ? []
        : skipped.map(({ coordinate, ...field }) => ({ ...field, name: api.prefix + coordinate, api, siblings })),
    ),
  );
}

/** What search can find. */
export type Findable = Row | Skipped;

export const isRow = (found: Findable): found is Row => 'tool' in found;
