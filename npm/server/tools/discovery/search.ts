// `search_tools`, which stands in for the list under `discovery: 'search'`.
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../../runtime/call/index.js';
import type { Caller, ResultData } from '../../../runtime/index.js';
import { printArgumentLine, saysDeprecated } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import { mentionedIn } from '../../../text-search/index.js';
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
/** Of the description of a scalar in a close match's signature. */
const MAX_SCALAR_LENGTH = 120;

export function searchTool(rank: Rank, findableBy: (caller: Caller) => readonly Findable[]): CallableTool {
  const spec = {
    name: ADDED_TOOLS.search,
    title: 'Search tools',
    description:
      "Start here: this server's tools are not listed. Finds them, with signatures, in which a|b?: T is two keys.",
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

    // Where the best match has no tool, the tools that only share a word with it are weak too.
    const best = matches.reduce((most, { score }) => Math.max(most, score), 0);
    const ofTools = matches.filter((match): match is Match<Row> => isRow(match.found));
    const tools = atLeast(best * WEAK, ofTools);
    const ample = atLeast(best * CLOSE, ofTools).slice(0, MAX_AMPLE);
    const skipped = atLeast(best * CLOSE, matches)
      .slice(0, MAX_RESULTS)
      .flatMap((found) => (isRow(found) ? [] : reasonOf(found)));
    const shown = tools
      .slice(0, MAX_RESULTS)
      .map((row) => summaryOf(row, query, ample.includes(row) ? ROOM.ample : ROOM.little));
    const scalars = shown
      .slice(0, ample.length)
      .flatMap((match) => Array.from(match.scalars, ([name, text]) => [name, openingOf(text, MAX_SCALAR_LENGTH)]))
      // Where two APIs differ on a name, the better match has its say.
      .reverse();
    return {
      tools: shown.map(({ summary }) => summary),
      ...(scalars.length > 0 && { scalars: Object.fromEntries(scalars) }),
      ...(tools.length > MAX_RESULTS && { more: tools.length - MAX_RESULTS }),
      ...(skipped.length > 0 && { unavailable: skipped.slice(0, MAX_SKIPPED) }),
      ...(matches.length === 0 && {
        note: `Nothing matches. Try other words, ${kind ? 'no kind, ' : ''}or an empty query for some examples.`,
      }),
    };
  });
}

const mutates = (found: Findable): boolean => (isRow(found) ? found.mutates : found.access.type === 'mutation');

/** The first stays whatever its score, since a name that is the whole query leads. */
function atLeast<Found>(least: number, matches: readonly Match<Found>[]): Found[] {
  return matches.filter(({ score }, index) => index === 0 || score >= least).map(({ found }) => found);
}

function summaryOf(
  row: Row,
  query: string,
  room: typeof ROOM.ample,
): { summary: ResultData; scalars: ReadonlyMap<string, string> } {
  const { title, description = title ?? '' } = row.tool.config;
  const { variables, args = variables } = row.tool.shapes();
  // A word that the tool's name does not explain, as in "customers by email", tends to name an argument.
  const { line, scalars } = printArgumentLine(args, room.signature, mentionedIn(query, row.name));
  const opening = openingOf(description, room.description);
  const mark = saysDeprecated(description) && !saysDeprecated(opening) ? 'Deprecated. ' : '';
  const summary = { name: row.name, signature: line, description: mark + opening, callWith: callToolFor(row) };
  return { summary, scalars };
}

/** The paragraphs that fit, or else the start of the first. It ends in "…" if there is more. */
function openingOf(text: string, maxLength: number): string {
  const end = text.length > maxLength ? text.lastIndexOf('\n\n', maxLength) : -1;
  return end > 0 ? `${text.slice(0, end).trimEnd()} …` : clip(text, maxLength);
}

const reasonOf = ({ name, reason }: Skipped): string => `${name} has no tool, because ${reason}.`;
