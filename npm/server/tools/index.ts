// The server's door onto `runTool`: it lists tools, and finds the one that a call means, on any transport.
import type { ListToolsResult } from '@modelcontextprotocol/server';
import type { Api } from '../../runtime/call/index.js';
import type { Caller } from '../../runtime/index.js';
import type { Traffic } from '../../runtime/transport/index.js';
import { log } from '../../support/index.js';
import type { HandlerSettings } from '../options.js';
import { createDiscovery, type Discovery } from './discovery/index.js';
import { createGroups, type Group, serverApi } from './groups.js';
import { pageOf } from './listing.js';
import { createRateLimit } from './rate-limit.js';
import { buildTable } from './table.js';

export { callTool, isPlain, recordRefusal, recordUnknown } from './call.js';
export type { ResolvedCall } from './discovery/index.js';
export { createListEncoder } from './list-bytes.js';

export interface ServedTools extends Pick<Discovery, 'allowed' | 'resolve'> {
  /** Those that it was made from. An option that can be reloaded is read from here. */
  settings: HandlerSettings;
  groups: readonly Group[];
  /** For what belongs to no group. */
  ownApi: Api;
  /** Gives nothing for a cursor that names no page. */
  list(caller: Caller, cursor?: string): Promise<ListToolsResult | undefined>;
}

export interface ToolSource {
  /** A call that is running keeps the tool that it started with. */
  current: ServedTools;
  /** Absent where the tools never change. */
  onChange?(listener: () => void): void;
  /** It throws for tools that cannot be served, and then the old ones stay. */
  replace?(settings: HandlerSettings): void;
}

export function openTools(settings: HandlerSettings, mayChange = false): ToolSource {
  if (settings.confirmSecret && !settings.store) {
    log('`confirmSecret` is not used without a `store`: only the process that asks a question takes its answer.');
  }
  // What callers and APIs have used up outlasts a change of tools.
  const [admit, traffic] = [createRateLimit(settings), new Map<unknown, Traffic>()];
  const source: ToolSource = { current: serveTools(settings, admit, traffic) };
  if (!mayChange) return source;

  const listeners: (() => void)[] = [];
  source.onChange = (listener) => void listeners.push(listener);
  source.replace = (next) => {
    source.current = serveTools(next, admit, traffic);
    for (const listener of listeners) listener();
  };
  return source;
}

function serveTools(settings: HandlerSettings, admit: Api['admit'], traffic: Map<unknown, Traffic>): ServedTools {
  const groups = createGroups(settings, admit, traffic);
  const ownApi = serverApi(settings, admit);
  const table = buildTable(groups, settings);
  const { allowed, listedFor, resolve } = createDiscovery(table, ownApi, settings);
  const list: ServedTools['list'] = (caller, cursor) => pageOf(listedFor(caller), cursor, settings.pageSize);
  return { settings, groups, ownApi, allowed, resolve, list };
}
