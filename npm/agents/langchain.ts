// The door for LangChain.
import type { Person, Proposal } from '../runtime/call/index.js';
import type { Caller, JsonSchema } from '../runtime/index.js';
import type { CallResult } from '../runtime/result/index.js';
import { valueAt } from '../support/index.js';
import { declined } from '../toolset/index.js';
import { type AgentOptions, APPROVED, type Offer, offerTools, textOf } from './offer.js';

/** LangChain takes only instances of its own classes, so the app hands them over. */
export interface LangChainClasses<Tool> {
  DynamicStructuredTool: { prototype: Tool } & (new (fields: never) => unknown);
  ToolMessage: new (fields: { status: 'error'; content: string; name: string; tool_call_id: string }) => unknown;
}

interface ToolFields {
  name: string;
  description: string;
  schema: JsonSchema;
  func(args: unknown, run: unknown, config?: CallConfig): Promise<unknown>;
}

interface StructuredTool {
  call(...parameters: unknown[]): unknown;
}

interface CallConfig {
  signal?: AbortSignal;
  toolCall?: { id?: string };
  /** LangGraph's. It throws to pause the graph, and gives the answer when the task runs again. */
  interrupt?(request: object): unknown;
  configurable?: { __pregel_checkpointer?: unknown; __pregel_scratchpad?: Task };
}

/** What LangGraph keeps of the running task. */
interface Task {
  currentTaskInput?: unknown;
  interruptCounter?: number;
  resume?: unknown[];
  nullResume?: unknown;
}

/** The `tools` of `createAgent`, a `ToolNode` or `bindTools`. */
export function langChainTools<Tool>(classes: LangChainClasses<Tool>, options: AgentOptions, caller?: Caller): Tool[] {
  if (typeof classes?.DynamicStructuredTool !== 'function' || typeof classes.ToolMessage !== 'function') {
    throw new TypeError("langChainTools: give LangChain's `{ DynamicStructuredTool, ToolMessage }`, then the options.");
  }
  const Tool = classes.DynamicStructuredTool as unknown as new (fields: ToolFields) => Tool & StructuredTool;

  return offerTools('langChainTools', options, caller).map((offer) => {
    const { name, description } = offer;
    async function func(args: unknown, _run: unknown, config: CallConfig = {}): Promise<unknown> {
      const result = await callAsking(offer, args, config);
      const [content, id] = [textOf(result), config.toolCall?.id];
      if (result.kind === 'done') return content;
      if (!id) throw new Error(content);
      // A throw would end an agent that has middleware.
      return new classes.ToolMessage({ status: 'error', content, name, tool_call_id: id });
    }
    return withoutValidation(new Tool({ name, description, schema: offer.inputSchema(), func }));
  });
}

/** LangChain would refuse `"2"` for an `Int`, name no fault, and leave no audit record. Models still get the schema. */
function withoutValidation<Tool extends StructuredTool>(tool: Tool): Tool {
  tool.call = tool.call.bind(Object.create(tool, { schema: { value: {} } }));
  return tool;
}

async function callAsking(offer: Offer, args: unknown, config: CallConfig): Promise<CallResult> {
  const { signal, interrupt, configurable, toolCall } = config;
  const task = configurable?.__pregel_scratchpad;
  const canAsk = interrupt && configurable?.__pregel_checkpointer && task && isOnlyCall(task, toolCall?.id);
  if (!canAsk) return offer.call(args, signal, undefined);

  // The pause is thrown, so it must come outside the call, which would record it as a failure.
  const asking: Person<Proposal> = {
    hasAnswered: hasAnswer(task),
    confirm: async (proposal) => proposal,
  };
  const result = await offer.call(args, signal, asking);
  if (result.kind !== 'question') return result;

  // In the form of LangChain's own human-in-the-loop middleware, so that an app's screen for that serves.
  const { name, args: read, words } = result.form;
  const answer = interrupt({
    actionRequests: [{ name, args: read, description: words || `Allow ${name} to run with these arguments?` }],
    reviewConfigs: [{ actionName: name, allowedDecisions: ['approve', 'reject'] }],
  });
  const decisions = valueAt(answer, ['decisions']);
  const isApproved = Array.isArray(decisions) && decisions.length === 1 && decisions[0]?.type === 'approve';
  const declining: Person<never> = { hasAnswered: true, confirm: () => Promise.reject(declined(name)) };
  return offer.call(args, signal, isApproved ? APPROVED : declining);
}

/** A paused task runs again from its start, so any other call in it would be repeated, or take this one's answer. */
function isOnlyCall({ currentTaskInput: input }: Task, id: string | undefined): boolean {
  const sent = valueAt(input, ['lg_tool_call']);
  const messages = Array.isArray(input) ? input : valueAt(input, ['messages']);
  const calls = sent ? [sent] : Array.isArray(messages) && messages.at(-1)?.tool_calls;
  return id !== undefined && calls?.length === 1 && calls[0].id === id;
}

/** A no must hold even if `confirm` has since changed its mind. */
function hasAnswer({ resume = [], interruptCounter = -1, nullResume }: Task): boolean {
  return resume.length > interruptCounter + 1 || nullResume !== undefined;
}
