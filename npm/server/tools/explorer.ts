import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { ExplorerTool } from '../../runtime/explorer-tool.js';
import type { CallableTool, PreparedCall, PreparingTool, Variables } from '../../runtime/index.js';
import type { Group } from './group.js';
import type { ServedTool } from './served-tool.js';

type Behaviour = Pick<ServedTool, 'needsConfirmation' | 'readArguments'> & { callable: CallableTool };

export function serveExplorerTool(tool: ExplorerTool, group: Group): ServedTool {
  const { config, inputJsonSchema } = tool;
  const name = group.prefix + tool.name;
  // Where `mutations` does not allow it, it still runs queries, and then it truly only reads.
  const mutates = 'prepare' in tool && group.runtime.allowsMutation(tool.name);
  const isAlwaysConfirmed = group.confirms(tool.name, false);
  // It could otherwise do, unasked, what a tool that `confirm` names does.
  const confirmsMutations = mutates && group.tools.some((other) => group.confirms(other.name, true));

  function sending(source: PreparingTool): Behaviour {
    const prepare = prepareOnce(source);
    return {
      callable: { name, prepare },
      needsConfirmation(args) {
        try {
          const isMutation = prepare(args).operation.type === 'mutation';
          return isMutation ? confirmsMutations : isAlwaysConfirmed;
        } catch {
          // The call gets the same error, and sends nothing.
          return false;
        }
      },
      // The person reads the one operation that would run, not the document that it came in.
      readArguments: (args) => ({ query: prepare(args).operation.text, variables: prepare(args).variables }),
    };
  }

  const { callable, ...behaviour }: Behaviour =
    'prepare' in tool
      ? sending(tool)
      : {
          callable: { name, answer: tool.answer },
          needsConfirmation: () => isAlwaysConfirmed,
          readArguments: (args) => args,
        };

  return {
    ...behaviour,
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
function prepareOnce(tool: PreparingTool): PreparingTool['prepare'] {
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
