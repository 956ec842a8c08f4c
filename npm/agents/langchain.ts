// The door for LangChain.
import type { Approver, Proposal } from '../runtime/call/index.js';
import { OperationError } from '../runtime/errors/index.js';
import type { Caller } from '../runtime/index.js';
import type { CallResult } from '../runtime/result/index.js';
import { valueAt } from '../support/index.js';
import { declined } from '../toolset/index.js';
import { type AgentOptions, APPROVED, type Offer, offerTools, textOf } from './offer.js';

/** LangChain takes only instances of its own classes, so the app hands them over. */
export interface LangChainClasses<Tool> {
  DynamicStructuredTool: { prototype: Tool } & (new (fields: never) => unknown);
  ToolMessage: new (fields: { status: 'error'; content: string; name: string; tool_call_id: string }) => unknown;
}

interface CallConfig {
  signal?: AbortSignal;
  toolCall?: { id?: string };
  /** LangGraph's. It throws to pause the graph, and gives the answer when the task runs again. */
  interrupt?(request: object): unknown;
  /** The graph's, from a `ToolNode`. */
  state?: unknown;
}

/** The `tools` of `createAgent`, a `ToolNode` or `bindTools`. */
export function langChainTools<Tool>(classes: LangChainClasses<Tool>, options: AgentOptions, caller?: Caller): Tool[] {
  if (typeof classes?.DynamicStructuredTool !== 'function' || typeof classes.ToolMessage !== 'function') {
    throw new TypeError("langChainTools: give LangChain's `{ DynamicStructuredTool, ToolMessage }`, then the options.");
  }
  const Tool = classes.DynamicStructuredTool as unknown as new (fields: object) => Tool & { call(): unknown };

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
    const tool = new Tool({ name, description, schema: offer.inputSchema(), func });
    // LangChain would refuse `"2"` for an `Int`, name no fault, and leave no audit record. Models still get the schema.
    tool.call = tool.call.bind(Object.create(tool, { schema: { value: {} } }));
    return tool;
  });
}

async function callAsking(offer: Offer, args: unknown, config: CallConfig): Promise<CallResult> {
  const { signal, interrupt, state, toolCall } = config;
  const messages = Array.isArray(state) ? state : valueAt(state, ['messages']);
  const calls: { id?: string }[] = (Array.isArray(messages) && messages.at(-1)?.tool_calls) || [];
  const isListed = toolCall?.id !== undefined && calls.some(({ id }) => id === toolCall.id);
  if (!offer.mayAsk || !interrupt || !isListed) return offer.call(args, signal);
  // A paused node runs again from its start, so another call in it would be repeated, or take this one's answer.
  if (calls.length > 1) return offer.call(args, signal, ONLY_ALONE);

  let answer: unknown;
  try {
    // An answer comes first, since a no must hold even if `confirm` has changed its mind.
    answer = interrupt({});
  } catch (error) {
    // There is none yet. Any other error means that the graph cannot pause, as without a checkpointer.
    if ((error as Error).name !== 'GraphInterrupt') return offer.call(args, signal);
    // The pause is thrown, so it must come outside the call, which would record it as a failure.
    const result = await offer.call<Proposal>(args, signal, { hasAnswered: false, confirm: async (asked) => asked });
    if (result.kind !== 'question') return result;
    answer = interrupt(requestOf(result.form));
  }

  const decisions = valueAt(answer, ['decisions']);
  const isApproved = Array.isArray(decisions) && decisions.length === 1 && decisions[0]?.type === 'approve';
  const declining: Approver<never> = { hasAnswered: true, confirm: ({ name }) => Promise.reject(declined(name)) };
  return offer.call(args, signal, isApproved ? APPROVED : declining);
}

const ONLY_ALONE: Approver<never> = {
  hasAnswered: false,
  async confirm({ name }) {
    const reason = "needs the person's confirmation, which cannot be asked for beside other calls";
    throw new OperationError('denied', `${name} was not run: it ${reason}. Call it again, as the only call of a turn.`);
  },
};

/** In the form of LangChain's own human-in-the-loop middleware, so that an app's screen for that serves. */
function requestOf({ name, args, words }: Proposal): object {
  return {
    actionRequests: [{ name, args, description: words || `Allow ${name} to run with these arguments?` }],
    reviewConfigs: [{ actionName: name, allowedDecisions: ['approve', 'reject'] }],
  };
}
