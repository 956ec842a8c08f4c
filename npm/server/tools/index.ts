// The server's door onto `runTool`: it lists tools, and finds the one that a call means, on any transport.
import type { CacheHint, Implementation, ListToolsResult } from '@modelcontextprotocol/server';
import type { Api } from '../../runtime/call/index.js';
import type { Caller } from '../../runtime/index.js';
import type { Traffic } from '../../runtime/transport/index.js';
import { log, once } from '../../support/index.js';
import { createGuards, type Guard, type GuardOf } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import { RedisStore } from '../redis-store.js';
import { createDiscovery, type Discovery, shareDiscovery } from './discovery/index.js';
import { createGroups, type Group, serverApi } from './groups.js';
import { cacheHintsOf, serverInfoOf } from './identity.js';
import { pageOf } from './listing.js';
import { createRateLimit } from './rate-limit.js';
import { createRouter } from './routes.js';
import { challengesInResult, tableOfSet } from './sets.js';
import { buildTable, type Table } from './table.js';
import { createViewReader, type ReadView } from './views.js';

export { ADDED_TOOLS } from '../added-tools.js';
export { callTool, isPlain, recordRefusal, recordUnknown } from './call.js';
export type { ResolvedCall } from './discovery/index.js';
export { apiOf } from './groups.js';
export { createListEncoder } from './list-bytes.js';
export { tableOfSet };

/** What one MCP route serves: all the tools, or a set's. */
export interface ServedTools extends Pick<Discovery, 'allowed' | 'resolve'> {
  /** Those that it was made from. An option that can be reloaded is read from here. */
  settings: HandlerSettings;
  set: string | undefined;
  serverInfo: Implementation;
  cacheHintFor(caller: Caller): Required<CacheHint>;
  /** With `auth`. It asks for the scopes of these tools. */
  guard: Guard | undefined;
  /** Only then is a request with no token let in. */
  hasPublicTool: boolean;
  challengesInResult: boolean;
  groups: readonly Group[];
  /** For what belongs to no group. */
  ownApi: Api;
  /** Absent where no tool has a view. */
  readView: ReadView | undefined;
  /** Gives nothing for a cursor that names no page. `declared` is the client's capabilities, if they are at hand. */
  list(caller: Caller, cursor?: string, declared?: unknown): Promise<ListToolsResult | undefined>;
}

interface AllTools extends ServedTools {
  sets: readonly ServedTools[];
  routeOf(pathname: string): ServedTools | 'health' | 'ready' | undefined;
}

/** What outlasts a change of tools: all that callers and APIs have used up, and the issuers' keys. */
interface Kept {
  admit: Api['admit'];
  traffic: Map<unknown, Traffic>;
  guardOf: GuardOf | undefined;
}

export interface ToolSource {
  /** A call that is running keeps the tool that it started with. */
  current: AllTools;
  /** Absent where the tools never change. */
  onChange?(listener: () => void): void;
  /** It throws for tools that cannot be served, and then the old ones stay. */
  replace?(settings: HandlerSettings): void;
}

export function openTools(settings: HandlerSettings, mayChange = false): ToolSource {
  if (settings.confirmSecret && !settings.store) {
    log('`confirmSecret` is not used without a `store`: only the process that asks a question takes its answer.');
  }
  if (settings.confirmSecret && settings.store instanceof RedisStore) settings.store.holdTickets();
  const kept: Kept = {
    admit: createRateLimit(settings),
    traffic: new Map(),
    guardOf: settings.auth && createGuards(settings.auth, settings),
  };
  const source: ToolSource = { current: serveTools(settings, kept, mayChange) };
  if (!mayChange) return source;

  const listeners: (() => void)[] = [];
  source.onChange = (listener) => void listeners.push(listener);
  source.replace = (next) => {
    source.current = serveTools(next, kept, true);
    for (const listener of listeners) listener();
  };
  return source;
}

function serveTools(settings: HandlerSettings, { admit, traffic, guardOf }: Kept, mayChange: boolean): AllTools {
  const groups = createGroups(settings, admit, traffic);
  const ownApi = serverApi(settings, admit);
  const whole = buildTable(groups, settings);
  const shared = shareDiscovery(whole, settings);
  const toolSets = Object.entries(settings.toolSets ?? {});

  function serve(table: Table, set?: string): ServedTools {
    const { allowed, listedFor, resolve } = createDiscovery(table, ownApi, shared, settings);
    const scopes = allowed.flatMap(({ tool }) => tool.access.scopes);
    const guard = guardOf?.(scopes, { path: settings.path, sets: toolSets.map(([name]) => name), set });
    const signIn = {
      guard,
      hasPublicTool: allowed.some((row) => row.isPublic),
      challengesInResult: challengesInResult(settings, set),
    };
    const marking =
      guard &&
      signIn.challengesInResult &&
      once(async () => (await import('./security-schemes.js')).withSecuritySchemes(guard, signIn.hasPublicTool));
    const list: ServedTools['list'] = async (caller, cursor, declared) => {
      const [rows, marked] = [await listedFor(caller, declared), marking && (await marking())];
      return pageOf(marked ? rows.map((row) => marked(row)) : rows, cursor, settings.pageSize);
    };
    const readView = createViewReader(allowed, settings.scripts);
    const [serverInfo, cacheHintFor] = [serverInfoOf(settings, set), cacheHintsOf(settings, allowed, mayChange)];
    return { settings, set, readView, serverInfo, cacheHintFor, ...signIn, groups, ownApi, allowed, resolve, list };
  }

  const all = serve(whole);
  const sets = new Map(toolSets.map(([set, patterns]) => [set, serve(tableOfSet(whole, set, patterns), set)]));
  return { ...all, sets: [...sets.values()], routeOf: createRouter(settings, all, sets) };
}
