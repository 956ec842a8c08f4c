// Lists and calls tools, on any transport. Every call takes one path: policy, scopes, confirmation, then the tool.
import {
  type InputRequiredResult,
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import {
  type CallContext,
  type Caller,
  errorResult,
  OperationError,
  observeTool,
  type ToolResult,
  type Variables,
} from '../../runtime/index.js';
import { observeUnknownTool } from '../../runtime/observe.js';
import type { HandlerOptions } from '../options.js';
import { settingsOf } from '../settings.js';
import { createConfirmer, type Dialog } from './confirmation.js';
import { auditToStderr } from './group.js';
import { createLister } from './listing.js';
import { deniedTool, invalidArguments, outOfScope } from './refusals.js';
import { isInScope, type ServedContext, type ServedTool } from './served-tool.js';
import { buildTable } from './table.js';

export interface ToolCall {
  name: string;
  args: Variables;
  context: ServedContext;
  dialog(): Dialog;
}

export interface Toolbox {
  /** Every scope that an allowed tool needs. */
  scopes: string[];
  list(caller: Caller, cursor: string | undefined): ListToolsResult;
  call(call: ToolCall): Promise<ToolResult | InputRequiredResult>;
  /** If only scopes keep the caller from this tool, records the refusal and gives the tool's scopes. */
  refuseOutOfScope(name: string, caller: Caller): Promise<readonly string[] | undefined>;
}

export function createToolbox(options: HandlerOptions): Toolbox {
  const table = buildTable(options);
  const allowed = [...table.values()].filter((tool) => !tool.denied);
  const confirm = createConfirmer(options.confirmSecret);

  async function call({ name, args, context, dialog }: ToolCall): Promise<ToolResult | InputRequiredResult> {
    const { caller } = context;
    const tool = table.get(name);
    if (!tool) throw refuseUnknown(name, context, options);
    if (tool.denied) return refuse(tool, context, deniedTool(tool));
    if (!isInScope(tool, caller)) return refuse(tool, context, outOfScope(tool, caller));

    if (tool.needsConfirmation) {
      // The person is not asked about a call that cannot run.
      const problems = tool.checkArguments(args);
      if (problems.length > 0) return refuse(tool, context, invalidArguments(name, problems));
      const verdict = await confirm({ name, args, caller }, dialog());
      if (verdict.kind === 'ask') return verdict.question;
      if (verdict.kind === 'refused') return refuse(tool, context, new OperationError('denied', verdict.reason));
    }
    return tool.run(args, context);
  }

  return {
    scopes: [...new Set(allowed.flatMap((tool) => tool.scopes))],
    list: createLister(allowed, settingsOf(options)),
    call,
    async refuseOutOfScope(name, caller) {
      const tool = table.get(name);
      if (!tool || tool.denied || isInScope(tool, caller)) return undefined;
      await refuse(tool, { caller }, outOfScope(tool, caller));
      return tool.scopes;
    },
  };
}

function refuseUnknown(name: string, context: CallContext, { audit = auditToStderr }: HandlerOptions): ProtocolError {
  // MCP allows no longer name.
  const clipped = name.slice(0, 128);
  observeUnknownTool(clipped, context, { audit });
  return new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${clipped} not found`);
}

function refuse({ name, group }: ServedTool, context: CallContext, reason: OperationError): Promise<ToolResult> {
  return observeTool(name, context, group, async () => errorResult(reason));
}
