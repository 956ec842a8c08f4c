// Orders tools by a query's words and, with `embed`, by its meaning.
import { byRank, createTextIndex, MAX_QUERY_LENGTH, type Ranked } from '../../../text-search/index.js';
import { entryOf, passageOf } from './entries.js';
import { createMeaningIndex, type Embed } from './meaning.js';
import type { Findable } from './skipped.js';

export interface Match<Found> {
  found: Found;
  score: number;
}

/** The best come first, and all are among the candidates. */
export type Rank = <Found extends Findable>(
  query: string,
  candidates: readonly Found[],
  by: 'words' | 'meaning',
) => Promise<Match<Found>[]>;

/** Every tool is somewhat like any query, so only the nearest count as matches by meaning alone. */
const MAX_BY_MEANING = 10;

/** The rest of a merged score is for the words. */
const MEANING_SHARE = 0.4;

const ROUNDING_ERROR = 1e-6;

export function createRanking(rows: readonly Findable[], embed: Embed | undefined): Rank {
  const textIndex = createTextIndex(function* () {
    for (const row of rows) yield entryOf(row);
  });
  const meaningIndex = embed && createMeaningIndex(embed, rows, passageOf);

  return async (query, candidates, by) => {
    const byName = new Map(candidates.map((row) => [row.name, row]));
    let ranked = await textIndex(query, (name) => byName.has(name));
    const similarities =
      by === 'meaning' && byName.size > 0 && (await meaningIndex?.(query.slice(0, MAX_QUERY_LENGTH).toWellFormed()));
    if (similarities) ranked = merge(ranked, new Map(candidates.map((row) => [row.name, similarities.get(row) ?? 0])));
    return ranked.map(({ name, score }) => ({ found: byName.get(name) as (typeof candidates)[number], score }));
  };
}

/** `similarities` has every candidate, and no other tool. */
function merge(matches: readonly Ranked[], similarities: ReadonlyMap<string, number>): Ranked[] {
  const names = [...similarities.keys()];
  const matched = new Map(matches.map((match) => [match.name, match]));
  const byWords = scaled(names, (name) => matched.get(name)?.score ?? 0);
  const byMeaning = scaled(names, (name) => similarities.get(name) ?? 0);
  const nearest = names.filter((name) => byMeaning(name) > 0).sort((a, b) => byMeaning(b) - byMeaning(a));
  return Array.from(new Set([...matched.keys(), ...nearest.slice(0, MAX_BY_MEANING)]), (name) => ({
    name,
    score: (1 - MEANING_SHARE) * byWords(name) + MEANING_SHARE * byMeaning(name),
    isExact: matched.get(name)?.isExact ?? false,
  })).sort(byRank);
}

/** The mean becomes 0 and the best 1, since models differ in the range of their similarities. */
function scaled(names: readonly string[], scoreOf: (name: string) => number): (name: string) => number {
  const scores = names.map(scoreOf);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const range = scores.reduce((best, score) => Math.max(best, score), mean) - mean;
  return (name) => (range > ROUNDING_ERROR ? (scoreOf(name) - mean) / range : 0);
}
