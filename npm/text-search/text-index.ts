// Finds names by words, in any script and in spite of typing errors. It is loaded and built at the first search.
import { once } from '../support/index.js';
import { type Concept, createQueryReader } from './concepts.js';
import { buildPostings, type Entry, type Indexed } from './postings.js';
import { MAX_QUERY_LENGTH, wordsOf } from './words.js';

export interface Ranked {
  name: string;
  score: number;
  /** The query is this name, however it is cased and spaced. */
  isExact: boolean;
}

/** The best come first, and before them a name that is the whole query. Nothing is matched against a hidden entry. */
export type TextIndex = (query: string, isVisible?: (name: string) => boolean) => Promise<Ranked[]>;

/** BM25's `k1`: the frequency at which a word has half of its worth. */
const SATURATION = 1.5;

/** For a name whose every word is in the query as it is written: stems do not tell `Team` from `Teams`. */
const LITERAL_FACTOR = 1.5;

/** An API gives its short names to what is most often wanted. */
const BREVITY_EXPONENT = 0.25;

/** To match the verb and the noun is better than to match the noun well. */
const BREADTH_EXPONENT = 0.3;

export function createTextIndex(entries: () => Iterable<Entry>): TextIndex {
  const built = once(async () => {
    const { stem } = await import('porter2');
    return { ...(await buildPostings(entries(), stem)), readQuery: createQueryReader(stem) };
  });

  return async (query, isVisible = () => true) => {
    const { entries, frequencies, spellings, readQuery } = await built();
    const visible = new Set(entries.filter(({ name }) => isVisible(name)));
    const matchesOf = (stem: string): Matches =>
      [...(frequencies.get(stem) ?? [])].filter(([entry]) => visible.has(entry));
    const words = wordsOf(query.slice(0, MAX_QUERY_LENGTH));
    const concepts = readQuery(words, spellings, (stem) => matchesOf(stem).length > 0);
    return Array.from(scoresOf(concepts, matchesOf, visible.size), ([entry, score]) => ({
      name: entry.name,
      score: entry.words.every((word) => words.includes(word)) ? score * LITERAL_FACTOR : score,
      isExact: entry.joinedName === words.join(''),
    })).sort(byRank);
  };
}

export function byRank(a: Ranked, b: Ranked): number {
  return Number(b.isExact) - Number(a.isExact) || b.score - a.score;
}

/** The visible entries that have a stem, each with its frequency. */
type Matches = [Indexed, number][];

/** An entry scores once for each concept, by the best word that it has for it, and once for each of its words. */
function scoresOf(concepts: Concept[], matchesOf: (stem: string) => Matches, total: number): Map<Indexed, number> {
  const earned = new Map<Indexed, Map<string, number>>();
  const asked = new Map<string, number>();
  for (const { stem: own, stems } of concepts) {
    // A rare synonym of a common word says no more than that word.
    const ceiling = rarityOf(own ? matchesOf(own) : [], total);
    const best = new Map<Indexed, [stem: string, score: number]>();
    for (const [stem, certainty] of stems) {
      const matches = matchesOf(stem);
      const worth = certainty * Math.min(rarityOf(matches, total), ceiling);
      asked.set(stem, Math.max(certainty, asked.get(stem) ?? 0));
      for (const [entry, frequency] of matches) {
        const score = (worth * frequency) / (SATURATION + frequency);
        if (score > (best.get(entry)?.[1] ?? 0)) best.set(entry, [stem, score]);
      }
    }
    for (const [entry, [stem, score]] of best) {
      const scores = earned.get(entry) ?? new Map<string, number>();
      earned.set(entry, scores.set(stem, Math.max(score, scores.get(stem) ?? 0)));
    }
  }

  const totals = new Map<Indexed, number>();
  for (const [entry, scores] of earned) {
    const length = Math.max(1, entry.stems.length);
    // Favours a name that says nothing but what was asked: "get issue" means `Issue` sooner than `IssueLabel`.
    const coverage = 1 + (sum(entry.stems.map((stem) => asked.get(stem) ?? 0)) / length) ** 2;
    const breadth = scores.size ** BREADTH_EXPONENT;
    totals.set(entry, (sum([...scores.values()]) * entry.weight * breadth * coverage) / length ** BREVITY_EXPONENT);
  }
  return totals;
}

/** The inverse document frequency. A passing mention does not make a word common. */
function rarityOf(matches: Matches, total: number): number {
  const spread = sum(matches.map(([, frequency]) => Math.min(1, frequency)));
  return Math.log(1 + (total - spread + 0.5) / (spread + 0.5));
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
