// A result as MCP has it.
import { messageOf } from '../errors/index.js';
import type { ResultData } from '../module/index.js';
import { type Done, done, type Failed, shownData, type TextContent } from './result.js';

/** What a tool's handler returns, on MCP SDK 1 and 2. An interface would not fit their index signatures. */
export type ToolResult = {
  content: TextContent[];
  structuredContent?: ResultData;
  isError?: true;
  _meta?: Record<string, unknown>;
};

export function toToolResult(result: Done | Failed): ToolResult {
  if (result.kind === 'failed') return errorResult(result.text);
  const { content = [], notes = [], meta, json } = result;
  const data = shownData(result);
  const written: ToolResult = data
    ? { content: [asContent(json ?? JSON.stringify(data)), ...content], structuredContent: data }
    : { content: [...content, ...notes.map(asContent)] };
  return meta ? { ...written, _meta: meta } : written;
}

export function successResult(data: ResultData): ToolResult {
  return toToolResult(done(data));
}

/** Has no `structuredContent`: SDK 1's client would check it against the output schema and throw. */
export function errorResult(error: unknown): ToolResult {
  return { content: [asContent(messageOf(error))], isError: true };
}

function asContent(text: string): TextContent {
  return { type: 'text', text };
}
