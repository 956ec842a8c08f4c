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
    mutates,
    denied: mutates && !group.runtime.allowsMutation(toolName),
    needsConfirmation: () => group.confirms(tool.name, mutates),
    // A root-field tool works this out on first use, which never comes if it is denied.
    get isInputCut() {
      return tool.isInputCut;
    },
    isInputStrict: tool.isInputStrict,
    about: () => tool.config,
    describe: once(
      () =>
        ({
          name,
          ...tool.config,
          inputSchema: tool.inputJsonSchema,
          ...(tool.outputJsonSchema && { outputSchema: tool.outputJsonSchema }),
        }) as ListedTool,
    ),
    wholeInput: () => tool.wholeInputJsonSchema,
    checkArguments: (args) => tool.checkArguments(args),
    readArguments: (args) => tool.readArguments(args).variables,
    run: (args, context) => group.runtime.callTool(renamed(), args, context),
  };
}
