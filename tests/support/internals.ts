// What the package keeps out of its declarations, for the tests that look behind a tool.
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import type { PreparedCall, Preparing } from '../../npm/runtime/call/index.js';
import type { ToolDefinition as WholeTool } from '../../npm/runtime/module/types.js';

export const internalsOf = (tool: ToolDefinition) => tool as WholeTool;

/** What a root field's tool would send for these arguments. */
export function prepared(tool: ToolDefinition, args: Record<string, unknown>): PreparedCall['operation'] {
  return (tool as ToolDefinition & Preparing).prepare(args).operation;
}
