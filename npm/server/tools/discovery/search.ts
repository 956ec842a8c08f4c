// `search_tools`, which stands in for the list under `discovery: 'search'`.
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../../runtime/call/index.js';
import type { Caller, ResultData } from '../../../runtime/index.js';
import { printArgumentLine } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import { ADDED_TOOLS } from '../../added-tools.js';
import type { Row } from '../table.js';
import { callToolFor } from './call-tools.js';
import type { Match, Rank } from './ranking.js';
import { type Findable, isRow, type Skipped } from './skipped.js';

const MAX_RESULTS = 10;
const MAX_SKIPPED = 3;

/** As shares of the best score. A match under the first is left out, and one from the second up is a close rival. */
const WEAK = 1 / 5;
const CLOSE = 1 / 2;

/** The characters that a match gets. Only the first few close ones get enough for a call. */
const ROOM = { ample: { signature: 400, description: 240 }, little: { signature: 80, description: 80 } };
const MAX_AMPLE = 3;

export function searchTool(rank: Rank, findableBy: (caller: Caller) => readonly Findable[]): CallableTool {
  const spec = {
    name: ADDED_TOOLS.search,
    title: 'Search tools',
    description: "Start here: this server's tools are not listed. Finds them, with their signatures.",
    input: () => ({
      query: z.string().describe('Keywords, such as "order cancel"'),
      kind: z.enum(['read', 'write']).optional(),
    }),
  };
  return localTool(spec, async ({ query, kind }, { caller }) => {
    const candidates = findableBy(caller).filter((found) => !kind || mutates(found) === (kind === 'write'));
    // `embed` is the owner's to pay for, and may have a limit that all callers share.
    const by = caller.isAnonymous ? 'words' : 'meaning';
    // With no words to go by, the first tools at least show what the API is about.
    const matches: Match<Findable>[] =
      query.trim() === ''
        ? candidates.filter(isRow).map((found) => ({ found, score: 0 }))
        : await rank(query, candidates, by);

    const ofTools = matches.filter((match): match is Match<Row> => isRow(match.found));
    const tools = within(ofTools, WEAK);
    const ample = within(ofTools, CLOSE).slice(0, MAX_AMPLE);
    const skipped = within(matches, CLOSE)
      .slice(0, MAX_RESULTS)
      .flatMap((found) => (isRow(found) ? [] : reasonOf(found)));
    return {
      tools: tools.slice(0, MAX_RESULTS).map((row) => summaryOf(row, ample.includes(row) ? ROOM.ample : ROOM.little)),
      ...(tools.length > MAX_RESULTS && { more: tools.length - MAX_RESULTS }),
      ...(skipped.length > 0 && { unavailable: skipped.slice(0, MAX_SKIPPED) }),
      ...(matches.length === 0 && {
        note: `Nothing matches. Try other words, ${kind ? 'no kind, ' : ''}or an empty query for some examples.`,
      }),
    };
  });
}

const mutates = (found: Findable): boolean => (isRow(found) ? found.mutates : found.access.type === 'mutation');

/** Those with at least this share of the best score. The first stays, since a name that is the whole query leads. */
function within<Found>(matches: readonly Match<Found>[], share: number): Found[] {
  const least = share * matches.reduce((best, { score }) => Math.max(best, score), 0);
  return matches.filter(({ score }, index) => index === 0 || score >= least).map(({ found }) => found);
}

function summaryOf(row: Row, room: typeof ROOM.ample): ResultData {
  const { title, description = title ?? '' } = row.tool.config;
  const { variables, args = variables } = row.tool.shapes();
  return {
    name: row.name,
    signature: printArgumentLine(args, room.signature),
    description: openingOf(description, room.description),
    callWith: callToolFor(row),
  };
}

/** The paragraphs that fit, or else the start of the first. It ends in "…" if there is more. */
function openingOf(text: string, maxLength: number): string {
  const end = text.length > maxLength ? text.lastIndexOf('\n\n', maxLength) : -1;
  return end > 0 ? `${text.slice(0, end)} …` : clip(text, maxLength);
}

const reasonOf = ({ name, reason }: Skipped): string => `${name} has no tool, because ${reason}.`;
