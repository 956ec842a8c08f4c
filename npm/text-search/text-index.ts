// Finds names by words, in any script and in spite of typing errors. It is loaded and built at the first search.
import { once } from '../support/index.js';
import { type Concept, createQueryReader, type Vocabulary } from './concepts.js';
import { buildPostings, type Entry, type Indexed, type Postings } from './postings.js';
import { MAX_QUERY_LENGTH, wordsOf } from './words.js';

export type { Entry };

export interface Ranked {
  name: string;
  score: number;
  /** The query is this name, however it is cased and spaced. */
  isExact: boolean;
}

/** The best come first, and before them a name that is the whole query. Nothing is matched against a hidden entry. */
export type TextIndex = (query: string, isVisible: (name: string) => boolean) => Promise<Ranked[]>;

/** BM25's `k1`: the frequency at which a word has half of its worth. */
const SATURATION = 1.5;

/** Favours a name that says nothing but what was asked: "get issue" means `Issue` sooner than `IssueLabel`. */
const COVERAGE_BONUS = 1;

/** For a name whose every word is in the query as it is written: stems do not tell `Team` from `Teams`. */
const LITERAL_FACTOR = 1.5;

/** An API gives its short names to what is most often wanted. */
const BREVITY_EXPONENT = 0.25;

/** To match the verb and the noun is better than to match the noun well. */
const BREADTH_EXPONENT = 0.3;

const TYPING_ERRORS_PER_LETTER = 0.2;
const MAX_TYPING_ERRORS = 3;

export function createTextIndex(entries: () => Iterable<Entry>): TextIndex {
  const built = once(async () => {
    const { stem } = await import('porter2');
    return { postings: await buildPostings(entries(), stem), readQuery: createQueryReader(stem) };
  });

  return async (query, isVisible) => {
    const { postings, readQuery } = await built();
    const view = viewOf(postings, isVisible);
    const words = wordsOf(query.slice(0, MAX_QUERY_LENGTH));
    const [typed, joined] = [new Set(words), words.join('')];
    return Array.from(scoresOf(readQuery(words, view), view), ([entry, score]) => ({
      name: entry.name,
      score: entry.words.every((word) => typed.has(word)) ? score * LITERAL_FACTOR : score,
      isExact: entry.joinedName === joined,
    })).sort(byRank);
  };
}

export function byRank(a: Ranked, b: Ranked): number {
  return Number(b.isExact) - Number(a.isExact) || b.score - a.score;
}

export function namesOf(ranked: readonly Ranked[]): string[] {
  return ranked.map(({ name }) => name);
}

/** The index as if it held only the visible entries. */
interface View extends Vocabulary {
  matchesOf(stem: string): Matches;
}

interface Matches {
  /** How much the stem says of each entry that has it, up to 1. */
  strengths: [Indexed, number][];
  /** Its inverse document frequency. */
  rarity: number;
}

function viewOf({ entries, frequencies, spellings }: Postings, isVisible: (name: string) => boolean): View {
  const visible = new Set(entries.filter(({ name }) => isVisible(name)));
  const known = new Map<string, Matches>();

  function matchesOf(stem: string): Matches {
    let matches = known.get(stem);
    if (matches) return matches;
    const found = [...(frequencies.get(stem) ?? [])].filter(([entry]) => visible.has(entry));
    // A passing mention does not make a word common.
    const spread = found.reduce((sum, [, frequency]) => sum + Math.min(1, frequency), 0);
    matches = {
      strengths: found.map(([entry, frequency]) => [entry, frequency / (SATURATION + frequency)]),
      rarity: Math.log(1 + (visible.size - spread + 0.5) / (spread + 0.5)),
    };
    known.set(stem, matches);
    return matches;
  }

  return {
    matchesOf,
    has: (stem) => matchesOf(stem).strengths.length > 0,
    completing: (word) => [...spellings.atPrefix(word).values()],
    resembling(word) {
      const errors = Math.min(MAX_TYPING_ERRORS, Math.round(word.length * TYPING_ERRORS_PER_LETTER));
      return Array.from(spellings.fuzzyGet(word, errors).values(), ([stem]) => stem);
    },
  };
}

/** An entry scores once for each concept, by the best word that it has for it, and once for each of its words. */
function scoresOf(concepts: readonly Concept[], view: View): Map<Indexed, number> {
  const earned = new Map<Indexed, Map<string, number>>();
  const asked = new Map<string, number>();
  for (const { stem: own, stems } of concepts) {
    // A rare synonym of a common word says no more than that word.
    const ceiling = own && view.has(own) ? view.matchesOf(own).rarity : Number.POSITIVE_INFINITY;
    const best = new Map<Indexed, [stem: string, score: number]>();
    for (const [stem, certainty] of stems) {
      const { strengths, rarity } = view.matchesOf(stem);
      asked.set(stem, Math.max(certainty, asked.get(stem) ?? 0));
      for (const [entry, strength] of strengths) {
        const score = certainty * Math.min(rarity, ceiling) * strength;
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
    const { weight, stems } = entry;
    const coverage = sum(stems.map((stem) => asked.get(stem) ?? 0)) / Math.max(1, stems.length);
    const breadth = scores.size ** BREADTH_EXPONENT;
    const brevity = Math.max(1, stems.length) ** -BREVITY_EXPONENT;
    totals.set(entry, sum([...scores.values()]) * weight * brevity * breadth * (1 + COVERAGE_BONUS * coverage ** 2));
  }
  return totals;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
