// `describe_tool`, which shows what a search result leaves out.
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../../runtime/call/index.js';
import type { ResultData } from '../../../runtime/index.js';
import { printArgumentTypes } from '../../../runtime/shape/index.js';
import { describePaths, pathInput } from '../../../toolset/index.js';
import { ADDED_TOOLS } from '../../added-tools.js';
import type { Row, VisibleTo } from '../table.js';
import { callToolFor } from './call-tools.js';
import type { Rank } from './ranking.js';
import { unknownTool } from './unknown-name.js';

export function describeTool(rank: Rank, visibleTo: VisibleTo): CallableTool {
  const spec = {
    name: ADDED_TOOLS.describe,
    title: 'Describe a tool',
    description: 'Shows what a search result cuts with "...". With `path`, shows only the fields under it.',
    input: () => ({ name: z.string().describe("The tool's name"), path: pathInput().optional() }),
  };
  return localTool(spec, async ({ name, path }, { caller }) => {
    const row = visibleTo(caller).find((other) => other.name === name);
    if (!row) throw await unknownTool(name, rank, visibleTo(caller));
    if (path) return describePaths(row, path, caller);
    const { description } = row.tool.config;
    return { name, description, ...hintsOf(row), callWith: callToolFor(row), ...argumentsOf(row) };
  });
}

/** Only those that `callWith` does not imply. */
function hintsOf({ mutates, listing }: Row): ResultData {
  const { title: _, ...hints } = listing().annotations ?? {};
  const implied: ResultData = { readOnlyHint: !mutates, destructiveHint: mutates };
  const others = Object.entries(hints).filter(([hint, value]) => value !== implied[hint]);
  return others.length > 0 ? { annotations: Object.fromEntries(others) } : {};
}

function argumentsOf({ tool }: Row): ResultData {
  const { inputJsonSchema: inputSchema, isInputCut, isInputStrict } = tool;
  const { args } = tool.shapes();
  // Types cannot say all that a hand-written schema may, nor how `openai-strict` spells a null.
  if (!args || isInputStrict) return { inputSchema };
  // They take no more room than the tool's budget gave its schema.
  const room = isInputCut ? JSON.stringify(inputSchema).length : undefined;
  const { signature, definitions, leftOut } = printArgumentTypes(args, room);
  return {
    signature,
    ...(definitions.length > 0 && { definitions }),
    ...(leftOut && { note: `describe_input_type shows the ${leftOut} that are left out.` }),
  };
}
