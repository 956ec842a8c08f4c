// The door for the AI SDK.
import type { Caller, JsonSchema } from '../runtime/index.js';
import { shownData } from '../runtime/result/index.js';
import { once } from '../support/index.js';
import { type AgentOptions, APPROVED, type Offer, offerTools, textOf } from './offer.js';

/** A member of the SDK's `ToolSet`. */
export interface AiSdkTool {
  description: string;
  inputSchema: InputSchema;
  strict?: boolean;
  needsApproval(input: unknown): Promise<boolean>;
  /** Gives the result's data. It throws a failure, which the SDK hands to the model as an error. */
  execute(input: unknown, options: Execution): Promise<unknown>;
}

/** A Standard Schema. It passes everything, since the call reads its own arguments and records a refusal. */
interface InputSchema {
  '~standard': {
    version: 1;
    vendor: string;
    validate(value: unknown): { value: unknown };
    jsonSchema: Record<'input' | 'output', () => JsonSchema>;
  };
}

interface Execution {
  toolCallId: string;
  messages: readonly { role: string; content: string | readonly Part[] }[];
  abortSignal?: AbortSignal | undefined;
}

interface Part {
  type: string;
  toolCallId?: string;
  approvalId?: string;
  approved?: boolean;
}

/** The `tools` of `generateText`, `streamText` or an agent. */
export function aiSdkTools(options: AgentOptions, caller?: Caller): Record<string, AiSdkTool> {
  return Object.fromEntries(offerTools('aiSdkTools', options, caller).map((offer) => [offer.name, toolOf(offer)]));
}

function toolOf(offer: Offer): AiSdkTool {
  return {
    description: offer.description,
    inputSchema: schemaOf(once(offer.inputSchema)),
    ...(offer.isStrict && { strict: true }),
    needsApproval: offer.needsApproval,
    async execute(input, execution) {
      const result = await offer.call(input, execution.abortSignal, isApproved(execution) ? APPROVED : undefined);
      if (result.kind === 'failed') throw new Error(result.text);
      return shownData(result) ?? textOf(result);
    },
  };
}

/** It is also in the SDK's own form, which is listed as it is. A Standard Schema would have its open objects closed. */
function schemaOf(jsonSchema: () => JsonSchema): InputSchema {
  const schema = {
    [Symbol.for('vercel.ai.schema')]: true,
    validate: undefined,
    get jsonSchema(): JsonSchema {
      return jsonSchema();
    },
    '~standard': {
      version: 1 as const,
      vendor: 'graphql-codegen-mcp',
      validate: (value: unknown) => ({ value }),
      jsonSchema: { input: jsonSchema, output: jsonSchema },
    },
  };
  return schema;
}

/** That `execute` runs proves nothing: an app's `toolApproval` overrides `needsApproval`. */
function isApproved({ toolCallId, messages }: Execution): boolean {
  const partsOf = (some: Execution['messages']): Part[] =>
    some.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
  const request = partsOf(messages).findLast(
    (part) => part.type === 'tool-approval-request' && part.toolCallId === toolCallId,
  );
  const latest = partsOf(messages.slice(-1));
  if (!request || latest.some((part) => part.type === 'tool-result' && part.toolCallId === toolCallId)) return false;
  return latest.some(({ approvalId, approved }) => approvalId === request.approvalId && approved === true);
}
