import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { ToolDefinition } from '../../runtime/index.js';
import { once } from '../../runtime/support/index.js';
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
    describe: once(() => listingOf(tool, name)),
    wholeInput: () => tool.wholeInputJsonSchema,
    checkArguments: (args) => tool.readArguments(args).problems,
    readArguments: (args) => tool.readArguments(args).variables,
    run: (args, context) => group.runtime.callTool(renamed(), args, context),
  };
}

/** The tool's `config`, with JSON Schemas in place of the Zod ones, which are left unbuilt. */
function listingOf({ config, inputJsonSchema, outputJsonSchema }: ToolDefinition, name: string): ListedTool {
  const schemas: Record<string, unknown> = { inputSchema: inputJsonSchema, outputSchema: outputJsonSchema };
  const entries = Object.keys(config).map((key) => [key, schemas[key] ?? Reflect.get(config, key)]);
  return { name, ...Object.fromEntries(entries) };
}
