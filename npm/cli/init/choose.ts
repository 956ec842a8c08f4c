import type { RootFieldTool } from '../../explore/index.js';
import { isMutation } from '../mutations.js';
import type { InitFlags } from './index.js';

/** What a shell reports for Ctrl-C. */
const CANCELLED = 130;

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** The tools to write operations for, or undefined if the person cancels. */
export async function chooseTools(offered: RootFieldTool[], flags: InitFlags): Promise<RootFieldTool[] | undefined> {
  const { include, allowAllMutations, allowMutation } = flags;
  if (!include && offered.length > 0 && canAsk()) return ask(offered);

  const isWanted = (tool: RootFieldTool) =>
    !isMutation(tool) || allowAllMutations || allowMutation?.includes(tool.name);
  const wanted = offered.filter(isWanted);
  // Where there are only mutations, they are written all the same. The server denies them until it is told otherwise.
  const chosen = include || wanted.length === 0 ? offered : wanted;
  if (chosen.length === 0) throw new Error('No root field is chosen. Check --include and --exclude.');
  return chosen;
}

async function ask(offered: RootFieldTool[]): Promise<RootFieldTool[] | undefined> {
  const { autocompleteMultiselect, cancel } = await import('@clack/prompts');
  // stdout is for the next commands, which a person may send to a file.
  const output = process.stderr;
  const names = await autocompleteMultiselect({
    message: `Which of the ${offered.length} root fields become tools?`,
    options: offered.map((tool) => ({
      value: tool.name,
      label: isMutation(tool) ? `${tool.name} (mutation)` : tool.name,
    })),
    maxItems: 12,
    required: true,
    output,
  });
  if (Array.isArray(names)) return offered.filter(({ name }) => names.includes(name));
  cancel('Nothing was written.', { output });
  process.exitCode = CANCELLED;
  return undefined;
}
