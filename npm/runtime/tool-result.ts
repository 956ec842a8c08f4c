import type { ResultData } from './module/types.js';

/** What a tool's handler returns, on MCP SDK 1 and 2. An interface would not fit their index signatures. */
export type ToolResult = {
  content: { type: 'text'; text: string }[];
  structuredContent?: ResultData;
  isError?: true;
};

export function successResult(data: ResultData): ToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: data };
}

/** Has no `structuredContent`: SDK 1's client would check it against the output schema and throw. */
export function errorResult(error: unknown): ToolResult {
  return { content: [{ type: 'text', text: error instanceof Error ? error.message : String(error) }], isError: true };
}
