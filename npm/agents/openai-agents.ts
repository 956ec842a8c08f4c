// The door for the OpenAI Agents SDK.
import type { Caller } from '../runtime/index.js';
import { parseJson } from '../support/index.js';
import { type AgentOptions, APPROVED, type Offer, offerTools, textOf } from './offer.js';

/** The SDK's `FunctionTool`. */
export interface OpenAiAgentsTool {
  type: 'function';
  name: string;
  description: string;
  parameters: { type: 'object'; properties: object; required: string[]; additionalProperties: false };
  strict: boolean;
  isEnabled(): Promise<boolean>;
  needsApproval(run: unknown, input: unknown): Promise<boolean>;
  invoke(run: RunContext, input: string, details?: { toolCall?: ToolCall; signal?: AbortSignal }): Promise<string>;
}

interface RunContext {
  /** The person's decisions for each tool: the ids of calls, or `true` for them all. */
  toJSON(): { approvals: Record<string, Record<'approved' | 'rejected', boolean | string[]>> };
}

interface ToolCall {
  callId: string;
  name: string;
  namespace?: string | undefined;
}

/** The `tools` of an `Agent`. */
export function openAiAgentsTools(options: AgentOptions, caller?: Caller): OpenAiAgentsTool[] {
  return offerTools('openAiAgentsTools', options, caller).map(toolOf);
}

function toolOf(offer: Offer): OpenAiAgentsTool {
  const { name, description } = offer;
  return {
    type: 'function',
    name,
    description,
    parameters: { type: 'object', properties: {}, required: [], additionalProperties: false, ...offer.inputSchema() },
    strict: offer.isStrict,
    isEnabled: async () => true,
    needsApproval: (_run, input) => offer.needsApproval(input),
    async invoke(run, input, { toolCall, signal } = {}) {
      const person = toolCall && isApproved(run, toolCall) ? APPROVED : undefined;
      const result = await offer.call(parseJson(input) ?? input, signal, person);
      // A throw would end the run, and an output has no flag for a failure.
      return result.kind === 'failed' ? `Error: ${result.text}` : textOf(result);
    },
  };
}

/** The SDK's `isToolApproved` finds a tool in a namespace, or a deferred one, only by a private key. */
function isApproved(run: RunContext, { callId, name, namespace }: ToolCall): boolean {
  // A deferred tool is its own namespace.
  const fullName = namespace && namespace !== name ? `${namespace}.${name}` : name;
  const { approved, rejected } = run.toJSON().approvals[fullName] ?? {};
  const lists = (calls: unknown): boolean => Array.isArray(calls) && calls.includes(callId);
  return lists(approved) || (approved === true && !lists(rejected));
}
