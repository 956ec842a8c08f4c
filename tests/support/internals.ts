// What the package keeps out of its declarations, for the tests that look behind a tool.
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import type { Operation, ToolDefinition as WholeTool } from '../../npm/runtime/index.js';

export const internalsOf = (tool: ToolDefinition) => tool as unknown as WholeTool;

/** What a root field's tool would send for these arguments, which may lack required ones. */
export function prepared(tool: ToolDefinition, args: Record<string, unknown>): Operation {
  const { variables, problems: all } = tool.readArguments(args);
  const problems = all.filter(({ path: [key] }) => key === undefined || key in args);
  if (problems.length > 0)
    throw new Error(problems.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  return internalsOf(tool).prepare(variables).access as Operation;
}
