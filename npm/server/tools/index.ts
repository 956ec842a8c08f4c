// The server's door onto `runTool`: it lists tools, and finds the one that a call means, on any transport.
import {
  type InputRequiredResult,
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { type Api, failed, refusalOf, runTool } from '../../runtime/call/index.js';
import { type Caller, errorResult, type ToolResult, type Variables } from '../../runtime/index.js';
import type { InnerContext } from '../../runtime/operation/index.js';
import { type Failed, toToolResult } from '../../runtime/result/index.js';
import { observeCall, observeUnknownTool } from '../../runtime/telemetry/index.js';
import type { ScopeChoice } from '../../support/index.js';
import type { HandlerSettings } from '../options.js';
import { createConfirmer, type Dialog } from './confirmation/index.js';
import { createDiscovery } from './discovery/index.js';
import { createGroups, type Group, serverApi } from './groups.js';
import { pageOf } from './listing.js';
import { createRateLimit } from './rate-limit.js';
import { buildTable, type Row } from './table.js';

export { type Ask, dialogOf, personKey, QUESTION_LIFE_MS, takesForms } from './confirmation/index.js';

export { createListEncoder } from './list-bytes.js';

export interface ToolRequest {
  name: string;
  args: Variables;
  context: InnerContext & { caller: Caller };
  /** Absent where the person cannot be asked. */
  dialog?(): Dialog;
}

export interface Toolbox {
  groups: readonly Group[];
  /** For what belongs to no group. */
  ownApi: Api;
  /** The tools that `mutations` does not deny. */
  allowed: readonly Row[];
  list(caller: Caller, cursor: string | undefined): Promise<ListToolsResult>;
  call(request: ToolRequest): Promise<ToolResult | InputRequiredResult>;
  /** Whether this call could need the person's confirmation. One that cannot never uses its `dialog`. */
  mayAsk(name: string, args: Variables, caller: Caller): boolean;
  /** If only scopes keep the caller from the tool that this call means, records the refusal and gives the tool's scopes. */
  refuseOutOfScope(name: string, args: Variables, caller: Caller): Promise<readonly ScopeChoice[] | undefined>;
  /** If this call needs the caller's token exchanged, and the user must sign in again for that, records and gives the error. */
  refuseSpentToken(name: string, args: Variables, caller: Caller): Promise<Error | undefined>;
  /** Absent where the tools never change. */
  onChange?(listener: () => void): void;
}

export function createToolbox(settings: HandlerSettings): Toolbox {
  const admit = createRateLimit(settings);
  const groups = createGroups(settings, admit);
  const ownApi = serverApi(settings, admit);
  const table = buildTable(groups, settings.auth !== undefined);
  const { allowed, listedFor, route } = createDiscovery(table, ownApi, settings);
  const confirmerOf = createConfirmer(settings);

  async function call({ name, args, context, dialog }: ToolRequest): Promise<ToolResult | InputRequiredResult> {
    const found = route(name, args, context.caller);
    switch (found?.kind) {
      case 'tool': {
        const { api, tool } = found.row;
        const person = dialog && mayConfirm(found.row) ? confirmerOf(dialog()) : undefined;
        const result = await runTool(api, tool, found.args, context, person);
        if (result.kind === 'question') return result.form;
        person?.settle(result.verdict);
        return toToolResult(result);
      }
      case 'refused':
        return toToolResult(await refuse(found.api, found.name, context, found.error));
      case 'unknown':
        recordUnknown(found.name, context);
        try {
          // Looking for the nearest names is a search, which may call `embed`.
          await admit(name, context.caller);
        } catch (error) {
          return errorResult(error);
        }
        return errorResult(await found.error());
      case undefined:
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${recordUnknown(name, context)} not found`);
    }
  }

  /** Records a call that never reaches its tool. */
  function refuse(
    { audit, maxResultBytes }: Api,
    name: string,
    context: InnerContext,
    error: unknown,
  ): Promise<Failed> {
    const verdict = table.get(name)?.tool.access.type === 'mutation' ? 'not-run' : undefined;
    return observeCall(name, context, audit, async () => failed(error, maxResultBytes, verdict));
  }

  function mayAsk(name: string, args: Variables, caller: Caller): boolean {
    const found = route(name, args, caller);
    return found?.kind === 'tool' && mayConfirm(found.row);
  }

  /** Gives the name as it was recorded. */
  function recordUnknown(name: string, context: InnerContext): string {
    // MCP allows no longer name.
    const clipped = name.slice(0, 128);
    observeUnknownTool(clipped, context, ownApi.audit);
    return clipped;
  }

  async function refuseOutOfScope(
    name: string,
    args: Variables,
    caller: Caller,
  ): Promise<readonly ScopeChoice[] | undefined> {
    const found = route(name, args, caller);
    if (found?.kind !== 'tool') return undefined;
    const { api, tool } = found.row;
    if (refusalOf(api, tool.access, caller) !== 'scope') return undefined;
    // It gets no further than `authorize`, and leaves its record.
    await runTool(api, tool, found.args, { caller });
    return tool.access.scopes;
  }

  async function refuseSpentToken(name: string, args: Variables, caller: Caller): Promise<Error | undefined> {
    const found = groups.some(({ upstream }) => upstream?.exchangeAhead) ? route(name, args, caller) : undefined;
    if (found?.kind !== 'tool') return undefined;
    const { api, tool } = found.row;
    if (refusalOf(api, tool.access, caller)) return undefined;
    const error = await groups.find((group) => group.api === api)?.upstream?.exchangeAhead?.(caller);
    if (error) await refuse(api, api.prefix + tool.name, { caller }, error);
    return error;
  }

  return {
    groups,
    ownApi,
    allowed,
    list: (caller, cursor) => pageOf(listedFor(caller), cursor, settings.pageSize),
    call,
    mayAsk,
    refuseOutOfScope,
    refuseSpentToken,
  };
}

function mayConfirm({ api, tool, mutates }: Row): boolean {
  return api.mayConfirm(tool.name, tool.access, mutates);
}
