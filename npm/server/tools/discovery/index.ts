// What a caller is shown, and what a call by each name means.
import { type Api, type CallableTool, refusalOf, withoutKeys } from '../../../runtime/call/index.js';
import { type Caller, OperationError, type Variables } from '../../../runtime/index.js';
import { inStrictSpelling } from '../../../runtime/shape/index.js';
import { once } from '../../../support/index.js';
import { describeFields, describeInputType, hasOpenPaths } from '../../../toolset/index.js';
import { needsRole } from '../../auth/index.js';
import { ANSWER_TOOL, RECALL_TOOL, type ViewAnswer, type ViewRecall } from '../../elicitation.js';
import type { HandlerSettings } from '../../options.js';
import { createScriptRunner, type RunScript, scriptTools } from '../scripts/index.js';
import { type Row, rowOf, type Table } from '../table.js';
import { callTool, callToolFor } from './call-tools.js';
import { describeTool } from './describe.js';
import { createRanking, type Rank } from './ranking.js';
import { searchTool } from './search.js';
import { type Findable, isRow, type Skipped, skippedIn } from './skipped.js';
import { unknownTool } from './unknown-name.js';

/** What a call's name and arguments mean. */
export type ResolvedCall =
  /** `via` is the call tool that it came through. With a view's `answer`, it may run only by that ticket. */
  | { kind: 'tool'; row: Row; args: Variables; via?: Row; answer?: ViewAnswer; recall?: ViewRecall }
  /** A call tool was given a tool of the other one's. */
  | { kind: 'refused'; row: Row; error: Error }
  /** A call tool was given a name that is no tool's. */
  | { kind: 'unknown-inner'; name: string; api: Api; error(): Promise<Error> }
  | { kind: 'unknown'; name: string; api: Api };

export interface Discovery {
  /** The tools that `mutations` does not deny. */
  allowed: readonly Row[];
  listedFor(caller: Caller, declared: unknown): Promise<readonly Row[]>;
  /** It has no effect. */
  resolve(name: string, args: Variables, caller: Caller): Promise<ResolvedCall>;
}

/** Every set shares these, so that a tool is embedded once and scripts have one budget. Each use names its tools. */
interface Shared {
  rank: Rank | undefined;
  skipped: readonly Skipped[];
  runScript: RunScript | undefined;
}

export function shareDiscovery(whole: Table, { discovery, embed, scripts }: HandlerSettings): Shared {
  if (embed && discovery !== 'search') throw new TypeError("`embed` has no effect without `discovery: 'search'`.");
  const forModel = [...whole.values()].filter(({ isDenied, tool }) => !isDenied && tool.isForModel);
  const isAllowed = ({ api, access }: Skipped): boolean => refusalOf(api, access, {}) !== 'denied';
  const skipped = discovery === 'search' ? skippedIn(whole).filter(isAllowed) : [];
  return {
    skipped,
    rank: discovery === 'search' ? createRanking([...forModel, ...skipped], embed) : undefined,
    runScript: scripts ? createScriptRunner(forModel) : undefined,
  };
}

/** It reaches no tool that is not in `table`. */
export function createDiscovery(
  table: Table,
  ownApi: Api,
  { rank, skipped, runScript }: Shared,
  settings: HandlerSettings,
): Discovery {
  const { listOutOfScope } = settings;
  const allowed = [...table.values()].filter(({ isDenied }) => !isDenied);
  // A host hides a view's own tools only where they are listed, so the tools that the server adds never get them.
  const forModel = allowed.filter(({ tool }) => tool.isForModel);
  // A host takes a view from a listed tool, so search leaves those listed that have a view of their own.
  const forViews = allowed.filter(({ tool }) => !tool.isForModel || typeof tool.view === 'string');
  // One who has not signed in is shown what signing in could give, or its client would never have a reason to.
  function isShown(found: Findable, caller: Caller): boolean {
    const { access } = isRow(found) ? found.tool : found;
    return caller.isAnonymous ? !needsRole(access.scopes) : !refusalOf(found.api, access, caller);
  }
  const inScope = <Found extends Findable>(rows: readonly Found[], caller: Caller): readonly Found[] =>
    listOutOfScope ? rows : rows.filter((row) => isShown(row, caller));
  const visibleTo = (caller: Caller): readonly Row[] => inScope(forModel, caller);

  /** The server's own tools, each with what it needs of one of a caller's tools to be offered. */
  const added = new Map<string, Row & { isUsefulFor: ((row: Row) => boolean) | undefined }>();
  function claim(name: string): void {
    if (table.has(name))
      throw new TypeError(`The server adds a tool named ${name}. Rename yours, or give it a \`prefix\`.`);
  }
  function add(tool: CallableTool, isUsefulFor?: (row: Row) => boolean): void {
    const { name } = tool;
    claim(name);
    const row = rowOf(tool, ownApi);
    const strict = once(() => ({ ...row.listing(), inputSchema: inStrictSpelling(row.listing().inputSchema) }));
    added.set(name, { ...row, isUsefulFor, ...(forModel.some((it) => it.tool.isInputStrict) && { listing: strict }) });
  }
  /** For those that only show what a list would, or pass a call on. A script takes a thread, so it needs sign-in. */
  const addPublic: typeof add = (tool, isUsefulFor) => add(Object.assign(tool, { public: true as const }), isUsefulFor);
  if (rank) {
    const findable = [...forModel, ...skipped.filter(({ siblings }) => siblings.every((name) => table.has(name)))];
    addPublic(searchTool(rank, (caller) => inScope(findable, caller)));
    addPublic(describeTool(rank, visibleTo));
  }
  const isCut = (row: Row): boolean => row.tool.isInputCut;
  if (forModel.some(isCut)) addPublic(describeInputType(visibleTo), isCut);
  if (!rank && forModel.some(({ tool }) => tool.paths?.isOpen))
    addPublic(describeFields(visibleTo), ({ tool }) => hasOpenPaths(tool));
  if (runScript) for (const tool of scriptTools(runScript, visibleTo)) add(tool, (row) => !row.mutates);
  if (rank)
    for (const mutates of [false, true]) {
      const isOfKind = (row: Row): boolean => row.mutates === mutates;
      addPublic(
        callTool(
          mutates,
          forModel.some((row) => isOfKind(row) && row.tool.view),
        ),
        isOfKind,
      );
    }

  const addedFor = (visible: readonly Row[]): Row[] =>
    [...added.values()].filter(({ isUsefulFor }) => !isUsefulFor || visible.some(isUsefulFor));
  const isCallTool = (name: string): boolean => [false, true].some((mutates) => name === callToolFor({ mutates }));
  const find = (name: string, caller: Caller): Row | undefined =>
    table.get(name) ?? addedFor(visibleTo(caller)).find((row) => row.name === name && !isCallTool(name));

  async function resolve(name: string, args: Variables, caller: Caller): Promise<ResolvedCall> {
    // A call tool that is not listed still routes, so that its caller learns which scope to ask for.
    const via = isCallTool(name) && added.get(name);
    if (!rank || !via) {
      const row = find(name, caller);
      return row ? { kind: 'tool', row, args } : { kind: 'unknown', name, api: ownApi };
    }
    const outer = withoutKeys(via.tool, { ...args, arguments: args.arguments ?? {} }, ownApi.ignoreArguments);
    const { variables, problems } = via.tool.readArguments(outer);
    if (problems.length > 0) return { kind: 'tool', row: via, args: outer };

    const inner = variables as { name: string; arguments: Variables };
    const row = find(inner.name, caller);
    if (!row?.tool.isForModel) {
      const error = async (): Promise<Error> => {
        // Looking for the nearest names is a search, so it counts against the rate limit.
        await ownApi.admit(name, caller);
        return unknownTool(inner.name, rank, visibleTo(caller));
      };
      return { kind: 'unknown-inner', name: inner.name, api: ownApi, error };
    }
    // A denied tool gets its own refusal, since the other call tool would not help.
    if (callToolFor(row) === name || row.isDenied) return { kind: 'tool', row, args: inner.arguments, via };
    const what = `${row.name} ${row.mutates ? 'changes data' : 'only reads'}, so it was not run.`;
    return { kind: 'refused', row, error: new OperationError('denied', `${what} Call it with ${callToolFor(row)}.`) };
  }

  const discovery: Discovery = {
    allowed,
    resolve,
    listedFor: async (caller) => [...inScope(rank ? forViews : allowed, caller), ...addedFor(visibleTo(caller))],
  };
  if (!allowed.some(({ mayConfirm }) => mayConfirm)) return discovery;

  claim(ANSWER_TOOL);
  claim(RECALL_TOOL);
  const asking = once(async () => (await import('./approvals.js')).withApprovals(discovery, table, ownApi, settings));
  return {
    allowed,
    resolve: async (...call) => (await asking()).resolve(...call),
    listedFor: async (...request) => (await asking()).listedFor(...request),
  };
}
