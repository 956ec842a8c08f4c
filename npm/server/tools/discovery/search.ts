// `search_tools` and `describe_tool`, which stand in for the list under `discovery: 'search'`.
import * as z from 'zod/v4';
import type { OperationError, ResultData } from '../../../runtime/index.js';
import { clip } from '../../../support/index.js';
import type { Row } from '../table.js';
import { callToolFor } from './call-tools.js';
import { type LookUp, unknownName } from './look-up.js';
import type { Embed } from './meaning.js';
import { createRanking } from './ranking.js';

const MAX_RESULTS = 10;
const MAX_SUMMARY_LENGTH = 200;

export interface ToolSearch {
  lookUps: LookUp[];
  unknownTool(name: string, visible: readonly Row[]): Promise<OperationError>;
}

export function createToolSearch(allowed: readonly Row[], embed: Embed | undefined): ToolSearch {
  const ranking = createRanking(allowed, embed);

  async function unknownTool(name: string, visible: readonly Row[]): Promise<OperationError> {
    const nearest = (await ranking.byWords(name, visible)).map((row) => row.name);
    return unknownName('tool', name, nearest);
  }

  const search: LookUp = {
    name: 'search_tools',
    title: 'Search tools',
    description:
      "This server's tools are not listed: start here. Finds those that best match " +
      `some words, up to ${MAX_RESULTS}.`,
    parameter: ['query', 'A few keywords for the thing and the action, such as "order cancel"'],
    options: () => ({
      kind: z.enum(['read', 'write']).optional().describe('Only the tools that read, or only those that change data.'),
    }),
    isOffered: () => true,
    async answer(query, visible, { kind }) {
      const candidates = kind ? visible.filter(({ mutates }) => mutates === (kind === 'write')) : visible;
      // With no words to go by, the first tools at least show what the API is about.
      const found = query.trim() === '' ? candidates : await ranking.byAll(query, candidates);
      return {
        tools: found.slice(0, MAX_RESULTS).map(summaryOf),
        ...(found.length === 0 && {
          note: `Nothing matches. Try other words, ${kind ? 'no kind, ' : ''}or an empty query for some examples.`,
        }),
        ...(found.length > MAX_RESULTS && { more: found.length - MAX_RESULTS }),
      };
    },
  };

  const describe: LookUp = {
    name: 'describe_tool',
    title: 'Describe a tool',
    description: "Shows a tool's whole description, the schema of its arguments, and which tool to call it with.",
    parameter: ['name', 'A name from search_tools'],
    isOffered: () => true,
    async answer(name, visible) {
      const row = visible.find((other) => other.name === name);
      if (!row) throw await unknownTool(name, visible);
      const { description, annotations, inputSchema } = row.listing();
      return { name, description, annotations, callWith: callToolFor(row), inputSchema };
    },
  };

  return { lookUps: [search, describe], unknownTool };
}

function summaryOf(row: Row): ResultData {
  const { title, description = title ?? '' } = row.tool.config;
  return { name: row.name, description: clip(description, MAX_SUMMARY_LENGTH), callWith: callToolFor(row) };
}
