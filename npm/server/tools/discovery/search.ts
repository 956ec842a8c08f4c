// `search_tools` and `describe_tool`, which stand in for the list under `discovery: 'search'`.

import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../../runtime/call/index.js';
import type { ResultData } from '../../../runtime/index.js';
import { clip } from '../../../support/index.js';
import { ADDED_TOOLS } from '../../added-tools.js';
import type { Row, VisibleTo } from '../table.js';
import { callToolFor } from './call-tools.js';
import type { Rank } from './ranking.js';
import { unknownName } from './unknown-name.js';

const MAX_RESULTS = 10;
const MAX_SUMMARY_LENGTH = 200;

export function searchTool(rank: Rank, visibleTo: VisibleTo): CallableTool {
  const spec = {
    name: ADDED_TOOLS.search,
    title: 'Search tools',
    description:
      "This server's tools are not listed: start here. Finds those that best match " +
      `some words, up to ${MAX_RESULTS}.`,
    input: () => ({
      query: z.string().describe('A few keywords for the thing and the action, such as "order cancel"'),
      kind: z.enum(['read', 'write']).optional().describe('Only the tools that read, or only those that change data.'),
    }),
  };
  return localTool(spec, async ({ query, kind }, { caller }) => {
    const candidates = visibleTo(caller).filter(({ mutates }) => !kind || mutates === (kind === 'write'));
    // `embed` is the owner's to pay for, and may have a limit that all callers share.
    const by = caller.isAnonymous ? 'words' : 'meaning';
    // With no words to go by, the first tools at least show what the API is about.
    const found = query.trim() === '' ? candidates : await rank(query, candidates, by);
    return {
      tools: found.slice(0, MAX_RESULTS).map(summaryOf),
      ...(found.length === 0 && {
        note: `Nothing matches. Try other words, ${kind ? 'no kind, ' : ''}or an empty query for some examples.`,
      }),
      ...(found.length > MAX_RESULTS && { more: found.length - MAX_RESULTS }),
    };
  });
}

export function describeTool(rank: Rank, visibleTo: VisibleTo): CallableTool {
  const spec = {
    name: ADDED_TOOLS.describe,
    title: 'Describe a tool',
    description: "Shows a tool's whole description, the schema of its arguments, and which tool to call it with.",
    input: () => ({ name: z.string().describe('A name from search_tools') }),
  };
  return localTool(spec, async ({ name }, { caller }) => {
    const row = visibleTo(caller).find((other) => other.name === name);
    if (!row) throw unknownName('tool', name, await rank(name, visibleTo(caller), 'words'));
    const { description, annotations, inputSchema } = row.listing();
    return { name, description, annotations, callWith: callToolFor(row), inputSchema };
  });
}

function summaryOf(row: Row): ResultData {
  const { title, description = title ?? '' } = row.tool.config;
  return { name: row.name, description: clip(description, MAX_SUMMARY_LENGTH), callWith: callToolFor(row) };
}
