// Which entries have each word, and how much it says of them, by BM25F. MiniSearch's own index would let the entries
// that a caller may not see change the order of the others.
import { forEachInSlices } from '../support/index.js';
import { FILLERS } from './english.js';
import { runsOf, wordsOf } from './words.js';

export interface Entry {
  name: string;
  /** The part of the name to find it by, if not all of it. */
  label?: string;
  /** Other names for it. */
  aliases?: string;
  /** What it is for. */
  text?: string;
  /** What it takes and gives, which counts least. */
  details?: string;
  /** Multiplies its score. */
  weight?: number;
}

export interface Indexed {
  name: string;
  /** The words of its name, as one. */
  joinedName: string;
  weight: number;
  /** Those of its label. */
  words: string[];
  /** Theirs, less the fillers'. */
  stems: string[];
}

/** What a word counts for in each part of an entry, where that part has its usual number of words. */
const PARTS = [
  { key: 'label', worth: 4, usualLength: 3 },
  { key: 'aliases', worth: 2, usualLength: 1.5 },
  { key: 'text', worth: 1, usualLength: 25 },
  { key: 'details', worth: 0.3, usualLength: 80 },
] as const;

/** BM25's `b`: how far a word counts less in a longer text. */
const LENGTH_EFFECT = 0.6;

export async function buildPostings(given: Iterable<Entry>, stemOf: (word: string) => string) {
  const { default: Spellings } = await import('minisearch/SearchableMap');
  const entries: Indexed[] = [];
  const frequencies = new Map<string, Map<Indexed, number>>();
  /** The stem of each word as it is written. */
  const spellings = new Spellings<string>();
  const learn = (word: string): string => spellings.fetch(word, () => stemOf(word));

  function count(entry: Indexed, stem: string, amount: number): void {
    const counts = frequencies.get(stem) ?? new Map<Indexed, number>();
    frequencies.set(stem, counts.set(entry, (counts.get(entry) ?? 0) + amount));
  }

  await forEachInSlices(given, ({ name, label = name, weight = 1, ...texts }) => {
    const words = wordsOf(label);
    const stems = words.filter((word) => !FILLERS.has(word)).map(learn);
    const entry = { name, joinedName: wordsOf(name).join(''), weight, words, stems };
    entries.push(entry);
    for (const { key, worth, usualLength } of PARTS) {
      const found = key === 'label' ? words : wordsOf(texts[key] ?? '');
      const amount = worth / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * found.length) / usualLength);
      for (const word of found) count(entry, learn(word), amount);
    }
    // A name is also one word, for those who type it in lower case.
    const compounds = words.length > 1 ? [learn(words.join('')), ...runsOf(words, 2).map(stemOf)] : [];
    for (const compound of new Set(compounds)) count(entry, compound, PARTS[0].worth);
  });
  return { entries, frequencies, spellings };
}
