// What is done with a call once it is resolved. Nothing here looks for a tool again.
import { type Api, type Approver, failed, runTool } from '../../runtime/call/index.js';
import type { InnerContext } from '../../runtime/operation/index.js';
import type { CallResult, Failed } from '../../runtime/result/index.js';
import { privateKeys } from '../../runtime/shape/index.js';
import { observeCall, observeUnknownTool } from '../../runtime/telemetry/index.js';
import { loadViewData } from '../views/index.js';
import type { ResolvedCall } from './discovery/index.js';
import type { Row } from './table.js';

/** A call whose answer is a result. That of any other is an error of the protocol. */
type AnsweredCall = Exclude<ResolvedCall, { kind: 'unknown' }>;

/** Whether its answer can only be a result, and so never a question or an error of the protocol. */
export function isPlain(call: ResolvedCall): call is AnsweredCall {
  return call.kind === 'tool' ? !call.row.mayConfirm && !call.answer && !call.recall : call.kind !== 'unknown';
}

export function callTool<Form extends object = never>(
  call: AnsweredCall,
  context: InnerContext,
  person?: Approver<Form>,
): Promise<CallResult<Form>> {
  switch (call.kind) {
    case 'tool':
      if (context.hasViews) return runForView(call, context, person);
      return runTool(call.row.api, call.row.tool, call.args, context, person);
    case 'refused':
      return recordRefusal(call.row, context, call.error);
    case 'unknown-inner': {
      recordUnknown(call, context);
      const fail = (error: unknown): Failed => failed(error, call.api.maxResultBytes, undefined);
      return call.error().then(fail, fail);
    }
  }
}

async function runForView<Form extends object>(
  { row: { api, tool, name }, args, via }: Extract<ResolvedCall, { kind: 'tool' }>,
  context: InnerContext,
  person: Approver<Form> | undefined,
): Promise<CallResult<Form>> {
  // A host goes by the tool that was called, and a call tool has a view only if one of its tools does.
  const hasViews = !via || via.tool.view !== undefined;
  const result = await runTool(api, tool, args, { ...context, hasViews }, person);
  if (result.kind !== 'done' || !hasViews) return result;
  // A tool with no view may have been called by another's, which needs its private fields.
  if (!tool.view && !(result.sent && privateKeys(result.sent.operation.result))) return result;
  return (await loadViewData()).withViewData(result, { name, tool, args, via: via?.name });
}

/** Records a call that never reaches its tool. */
export function recordRefusal({ name, api, tool }: Row, context: InnerContext, error: unknown): Promise<Failed> {
  const verdict = tool.access.type === 'mutation' ? 'not-run' : undefined;
  return observeCall(name, context, api.audit, async () => failed(error, api.maxResultBytes, verdict));
}

/** Gives the name as it was recorded. */
export function recordUnknown({ name, api }: { name: string; api: Api }, context: InnerContext): string {
  // MCP allows no longer name.
  const clipped = name.slice(0, 128).toWellFormed();
  observeUnknownTool(clipped, context, api.audit);
  return clipped;
}
