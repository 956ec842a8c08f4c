import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { type ExplorerTool, isPreparing, type PreparedCall, type Preparing } from '../../runtime/call/index.js';
import type { Variables } from '../../runtime/index.js';
import type { Group } from './group.js';
import type { ServedTool } from './served-tool.js';

export function serveExplorerTool(tool: ExplorerTool, group: Group): ServedTool {
  const { config, inputJsonSchema } = tool;
  const name = group.prefix + tool.name;
  const prepare = isPreparing(tool) ? prepareOnce(tool) : undefined;
  // Where `mutations` does not allow it, it still runs queries, and then it truly only reads.
  const mutates = prepare !== undefined && group.runtime.allowsMutation(tool.name);
  const isAlwaysConfirmed = group.confirms(tool.name, false);
  // It could otherwise do, unasked, what a tool that `confirm` names does.
  const confirmsMutations = mutates && group.tools.some((other) => group.confirms(other.name, true));
  const callable = { ...tool, name, ...(prepare && { prepare }) };

  function needsConfirmation(args: Variables): boolean {
    try {
      return prepare?.(args).operation.type === 'mutation' ? confirmsMutations : isAlwaysConfirmed;
    } catch {
      // The call gets the same error, and sends nothing.
      return false;
    }
  }

  /** The person reads the one operation that would run, not the document that it came in. */
  function readArguments(args: Variables): Variables {
    const prepared = prepare?.(args);
    return prepared ? { query: prepared.operation.text, variables: prepared.variables } : args;
  }

  return {
    needsConfirmation,
    readArguments,
    name,
    group,
    scopes: [],
    mutates,
    denied: false,
    isInputCut: false,
    isInputStrict: false,
    about: () => config,
    describe: () => ({
      name,
      title: config.title,
      description: config.description,
      annotations: { ...config.annotations, readOnlyHint: !mutates, destructiveHint: mutates },
      inputSchema: inputJsonSchema as ListedTool['inputSchema'],
    }),
    wholeInput: () => inputJsonSchema,
    checkArguments: (args) => config.inputSchema.safeParse(args).error?.issues ?? [],
    run: (args, context) => group.runtime.callTool(callable, args, context),
  };
}

/** One outcome for each call, so that what is sent is what was judged and confirmed. */
function prepareOnce(tool: Preparing): Preparing['prepare'] {
  const outcomes = new WeakMap<Variables, PreparedCall | { error: unknown }>();

  function attempt(args: Variables): PreparedCall | { error: unknown } {
    try {
      return tool.prepare(args);
    } catch (error) {
      return { error };
    }
  }

  return (args) => {
    const outcome = outcomes.get(args) ?? attempt(args);
    outcomes.set(args, outcome);
    if ('error' in outcome) throw outcome.error;
    return outcome;
  };
}
