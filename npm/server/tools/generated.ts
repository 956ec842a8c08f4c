import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { ToolDefinition } from '../../runtime/index.js';
import { once } from '../../runtime/module/lazy.js';
import type { Group } from './group.js';
import type { ServedTool } from './served-tool.js';

export function serveGeneratedTool(tool: ToolDefinition, group: Group): ServedTool {
  const { type, toolName, scopes } = tool.document.operation;
  const mutates = type === 'mutation';
  const name = group.prefix + tool.name;
  // Spreading would run the getters that build its schemas.
  const renamed = once((): ToolDefinition => Object.create(tool, { name: { value: name } }));

  return {
    name,
    group,
    scopes,
    denied: mutates && !group.runtime.allowsMutation(toolName),
    needsConfirmation: group.confirms(tool.name, mutates),
    describe: once(
      () =>
        ({
          name,
          ...tool.config,
          inputSchema: tool.inputJsonSchema,
          ...(tool.outputJsonSchema && { outputSchema: tool.outputJsonSchema }),
        }) as ListedTool,
    ),
    checkArguments: (args) => tool.checkArguments(args),
    run: (args, context) => group.runtime.callTool(renamed(), args, context),
  };
}
