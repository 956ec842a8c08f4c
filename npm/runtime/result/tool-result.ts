// A result as MCP has it.
import type { ResultData } from '../shape/index.js';
import { type Done, done, type Failed, type FileContent, shownData, type TextContent } from './result.js';

/** What a tool's handler returns, on MCP SDK 1 and 2. An interface would not fit their index signatures. */
export type ToolResult = {
  /** Text comes first, and files last. */
  content: [TextContent, ...(TextContent | FileContent)[]];
  structuredContent?: ResultData;
  isError?: true;
  _meta?: Record<string, unknown>;
};

/** A failure has no `structuredContent`: SDK 1's client would check it against the output schema and throw. */
export function toToolResult(result: Done | Failed): ToolResult {
  const written = forModel(result);
  if (result.meta) written._meta = result.meta;
  return written;
}

function forModel(result: Done | Failed): ToolResult {
  if (result.kind === 'failed') return { content: [asContent(result.text)], isError: true };
  const { content = [], notes = [], files = [], json } = result;
  const data = shownData(result);
  return data
    ? { content: [asContent(json ?? JSON.stringify(data)), ...content, ...files], structuredContent: data }
    : { content: [...content, ...notes.map(asContent), ...files] as ToolResult['content'] };
}

export function successResult(data: ResultData): ToolResult {
  return toToolResult(done(data));
}

function asContent(text: string): TextContent {
  return { type: 'text', text: text.toWellFormed() };
}
