// What `--allow-mutation` and `--allow-all-mutations` ask for.
import type { MutationPolicy, ToolDefinition } from '../runtime/index.js';
import type { CallFlags } from './options.js';

export function isMutation(tool: ToolDefinition): boolean {
  return tool.document.operation.type === 'mutation';
}

export function mutationPolicy({ allowAllMutations, allowMutation }: CallFlags): MutationPolicy {
  return allowAllMutations ? 'allow' : (allowMutation ?? 'deny');
}

export const letters = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** What is wrong with the names that are allowed, if anything. `others` may be allowed too. */
export function unknownMutation(flags: CallFlags, tools: ToolDefinition[], others: string[] = []): string | undefined {
  const known = [...tools.filter(isMutation).map(({ name }) => name), ...others];
  const unknown = flags.allowMutation?.find((name) => !known.includes(name));
  if (unknown === undefined) return undefined;
  const near = known.find((name) => letters(name).startsWith(letters(unknown)));
  const hint = near ? `Did you mean ${near}?` : "It takes a tool's name, and that tool must be included.";
  return `--allow-mutation names "${unknown}", but there is no such mutation. ${hint}`;
}
