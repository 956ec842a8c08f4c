// What a caller is shown, and what a call by each name means.
import { type Api, refusalOf } from '../../../runtime/call/index.js';
import { invalidArguments } from '../../../runtime/errors/index.js';
import type { Caller, Variables } from '../../../runtime/index.js';
import { inStrictSpelling } from '../../../runtime/shape/index.js';
import { once } from '../../../support/index.js';
import type { HandlerSettings } from '../../options.js';
import type { Listable } from '../listing.js';
import { scriptTools } from '../scripts/index.js';
import { type Row, rowOf } from '../table.js';
import { callTools, misrouted, readInnerCall } from './call-tools.js';
import { describeInputType } from './input-types.js';
import { lookUpTool } from './look-up.js';
import { createToolSearch } from './search.js';

/** What a call's name and arguments mean. */
export type ResolvedCall =
  | { kind: 'tool'; row: Row; args: Variables }
  /** A call tool has bad arguments, or was given a tool of the other one's. */
  | { kind: 'refused'; target: Pick<Row, 'name' | 'api'> | Row; error: Error }
  /** The call tool `via` was given a name that is no tool's. */
  | { kind: 'unknown-inner'; name: string; api: Api; via: string; error(): Promise<Error> }
  | { kind: 'unknown'; name: string; api: Api };

export interface Discovery {
  /** The tools that `mutations` does not deny. */
  allowed: readonly Row[];
  listedFor(caller: Caller): readonly Listable[];
  /** It has no effect. */
  resolve(name: string, args: Variables, caller: Caller): ResolvedCall;
}

export function createDiscovery(
  table: ReadonlyMap<string, Row>,
  ownApi: Api,
  { discovery, embed, listOutOfScope, scripts }: HandlerSettings,
): Discovery {
  const allowed = [...table.values()].filter(({ isDenied }) => !isDenied);
  // A host hides a view's own tools only where they are listed, so the tools that the server adds never get them.
  const forModel = allowed.filter(({ tool }) => tool.isForModel);
  const forViews = allowed.filter(({ tool }) => !tool.isForModel);
  const inScope = (rows: readonly Row[], caller: Caller): readonly Row[] =>
    listOutOfScope ? rows : rows.filter(({ api, tool }) => !refusalOf(api, tool.access, caller));
  const visibleTo = (caller: Caller): readonly Row[] => inScope(forModel, caller);

  if (embed && discovery !== 'search') throw new TypeError("`embed` has no effect without `discovery: 'search'`.");
  const search = discovery === 'search' ? createToolSearch(forModel, embed) : undefined;
  const lookUps = [...(search?.lookUps ?? []), describeInputType(forModel)]
    .filter(({ isOffered }) => isOffered(forModel))
    .map((lookUp) => ({ ...rowOf(lookUpTool(lookUp, visibleTo), ownApi), isOffered: lookUp.isOffered }));
  for (const tool of scripts ? scriptTools(forModel, visibleTo) : []) {
    lookUps.push({ ...rowOf(tool, ownApi), isOffered: (visible) => visible.some(({ mutates }) => !mutates) });
  }
  const callers = search ? callTools() : [];

  for (const added of forModel.some(({ tool }) => tool.isInputStrict) ? [...lookUps, ...callers] : []) {
    const { listing } = added;
    added.listing = once(() => ({ ...listing(), inputSchema: inStrictSpelling(listing().inputSchema) }));
  }

  const clash = [...lookUps, ...callers].find(({ name }) => table.has(name));
  if (clash) throw new TypeError(`The server adds a tool named ${clash.name}. Rename yours, or give it a \`prefix\`.`);

  const lookUpFor = (name: string, caller: Caller): Row | undefined =>
    lookUps.find((row) => row.name === name && row.isOffered(visibleTo(caller)));

  function resolve(name: string, args: Variables, caller: Caller): ResolvedCall {
    const direct = table.get(name) ?? lookUpFor(name, caller);
    if (direct) return { kind: 'tool', row: direct, args };

    const via = callers.find((callTool) => callTool.name === name);
    if (!search || !via) return { kind: 'unknown', name, api: ownApi };
    const inner = readInnerCall(args, ownApi.ignoreArguments);
    if ('problems' in inner)
      return { kind: 'refused', target: { name, api: ownApi }, error: invalidArguments(name, inner.problems) };
    const row = table.get(inner.name) ?? lookUpFor(inner.name, caller);
    if (!row?.tool.isForModel) {
      const error = (): Promise<Error> => search.unknownTool(inner.name, visibleTo(caller));
      return { kind: 'unknown-inner', name: inner.name, api: ownApi, via: name, error };
    }
    // A denied tool gets its own refusal, since the other call tool would not help.
    if (row.mutates === via.mutates || row.isDenied) return { kind: 'tool', row, args: inner.args };
    return { kind: 'refused', target: row, error: misrouted(row) };
  }

  function listedFor(caller: Caller): readonly Listable[] {
    const visible = visibleTo(caller);
    return [
      ...inScope(search ? forViews : allowed, caller),
      ...lookUps.filter(({ isOffered }) => isOffered(visible)),
      ...callers.filter(({ mutates }) => visible.some((row) => row.mutates === mutates)),
    ];
  }

  return { allowed, resolve, listedFor };
}
