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
  invoke(run: RunContext, input: string, details?: CallDetails): Promise<string>;
}

interface RunContext {
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
}

interface CallDetails {
  toolCall?: { callId: string } | undefined;
  signal?: AbortSignal | undefined;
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
      const isApproved = toolCall && run.isToolApproved({ toolName: name, callId: toolCall.callId });
      const result = await offer.call(parseJson(input) ?? input, signal, isApproved ? APPROVED : undefined);
      // A throw would end the run, and an output has no flag for a failure.
      return result.kind === 'failed' ? `Error: ${result.text}` : textOf(result);
    },
  };
}
