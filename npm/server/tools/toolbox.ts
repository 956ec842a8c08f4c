// Lists and calls tools, on any transport. Every call takes one path: policy, scopes, confirmation, then the tool.
import {
  type InputRequiredResult,
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { invalidArguments } from '../../runtime/errors/index.js';
import {
  type CallContext,
  type Caller,
  errorResult,
  OperationError,
  observeTool,
  successResult,
  type ToolResult,
  type Variables,
} from '../../runtime/index.js';
import { observeUnknownTool } from '../../runtime/telemetry/index.js';
import type { HandlerOptions } from '../options.js';
import { settingsOf } from '../settings.js';
import { createConfirmer, type Dialog } from './confirmation.js';
import { createDiscovery } from './discovery/index.js';
import { createGroups, type Group, serverAudit } from './group.js';
import { pageOf } from './listing.js';
import { deniedTool, misrouted, outOfScope } from './refusals.js';
import { isInScope, type ServedContext, type ServedTool } from './served-tool.js';
import { buildTable } from './table.js';

export interface ToolCall {
  name: string;
  args: Variables;
  context: ServedContext;
  dialog(): Dialog;
}

export interface Toolbox {
  groups: readonly Group[];
  /** The tools that `mutations` does not deny. */
  allowed: readonly ServedTool[];
  /** Every scope that an allowed tool needs. */
  scopes: string[];
  list(caller: Caller, cursor: string | undefined): ListToolsResult;
  call(call: ToolCall): Promise<ToolResult | InputRequiredResult>;
  /** If only scopes keep the caller from the tool that this call means, records the refusal and gives the tool's scopes. */
  refuseOutOfScope(name: string, args: Variables, caller: Caller): Promise<readonly string[] | undefined>;
}

export function createToolbox(options: HandlerOptions): Toolbox {
  const groups = createGroups(options);
  const table = buildTable(groups, options);
  const allowed = [...table.values()].filter((tool) => !tool.denied);
  const settings = settingsOf(options);
  const { listedFor, route } = createDiscovery(table, settings);
  const confirm = createConfirmer(options.confirmSecret);

  async function call({ name, args, context, dialog }: ToolCall): Promise<ToolResult | InputRequiredResult> {
    const found = route(name, args, context.caller);
    if (!found) {
      const recorded = recordUnknown(name, context, options);
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${recorded} not found`);
    }
    if (found.kind === 'tool') return callTool(found.tool, found.args, context, dialog);
    if (found.kind === 'misrouted') return refuse(found.tool, context, misrouted(found.tool));
    if (found.kind === 'unknown') {
      recordUnknown(found.name, context, options);
      return errorResult(await found.reason());
    }
    return observeTool(name, context, { audit: serverAudit(options) }, () =>
      found.answer().then(successResult, errorResult),
    );
  }

  async function callTool(
    tool: ServedTool,
    args: Variables,
    context: ServedContext,
    dialog: ToolCall['dialog'],
  ): Promise<ToolResult | InputRequiredResult> {
    const { name } = tool;
    const { caller } = context;
    if (tool.denied) return refuse(tool, context, deniedTool(tool));
    if (!isInScope(tool, caller)) return refuse(tool, context, outOfScope(tool, caller));

    if (!tool.needsConfirmation(args)) return tool.run(args, context);

    // The person is not asked about a call that cannot run.
    const problems = tool.checkArguments(args);
    if (problems.length > 0) return refuse(tool, context, invalidArguments(name, problems));
    const verdict = await confirm({ name, args: tool.readArguments(args), caller }, dialog());
    if (verdict.kind === 'ask') return verdict.question;
    if (verdict.kind === 'refused') return refuse(tool, context, new OperationError('denied', verdict.reason));
    const result = await tool.run(args, context);
    verdict.ended(result);
    return result;
  }

  return {
    groups,
    allowed,
    scopes: [...new Set(allowed.flatMap((tool) => tool.scopes))],
    list: (caller, cursor) => pageOf(listedFor(caller), cursor, settings.pageSize),
    call,
    async refuseOutOfScope(name, args, caller) {
      const found = route(name, args, caller);
      const tool = found?.kind === 'tool' ? found.tool : undefined;
      if (!tool || tool.denied || isInScope(tool, caller)) return undefined;
      await refuse(tool, { caller }, outOfScope(tool, caller));
      return tool.scopes;
    },
  };
}

/** Gives the name as it was recorded. */
function recordUnknown(name: string, context: CallContext, options: HandlerOptions): string {
  // MCP allows no longer name.
  const clipped = name.slice(0, 128);
  observeUnknownTool(clipped, context, { audit: serverAudit(options) });
  return clipped;
}

function refuse({ name, group }: ServedTool, context: CallContext, reason: OperationError): Promise<ToolResult> {
  return observeTool(name, context, group, async () => errorResult(reason));
}
