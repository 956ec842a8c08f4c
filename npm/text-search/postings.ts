// Which entries have each word, and how much it says of them, by BM25F.
import type SearchableMap from 'minisearch/SearchableMap';
import { forEachInSlices } from '../support/index.js';
import { FILLERS } from './english.js';
import { compoundsOf, wordsOf } from './words.js';

export interface Entry {
  name: string;
  /** The part of the name to find it by, if not all of it. */
  label?: string;
  /** Other names for it. */
  aliases?: string | undefined;
  /** What it is for. */
  text?: string | undefined;
  /** What it takes and gives, which counts least. */
  details?: string | undefined;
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

export interface Postings {
  entries: Indexed[];
  /** For each stem, how often each entry has it, weighted by where. */
  frequencies: Map<string, Map<Indexed, number>>;
  /** The stem of each word as it is written. */
  spellings: SearchableMap<string>;
}

const FIELD_WEIGHTS = { label: 4, aliases: 2, text: 1, details: 0.3 };
const FIELDS = Object.keys(FIELD_WEIGHTS) as (keyof typeof FIELD_WEIGHTS)[];

/** BM25's `b`: how far a word counts less in a longer text. */
const LENGTH_EFFECT = 0.6;

export async function buildPostings(given: Iterable<Entry>, stemOf: (word: string) => string): Promise<Postings> {
  const { default: Spellings } = await import('minisearch/SearchableMap');
  const postings: Postings = { entries: [], frequencies: new Map(), spellings: new Spellings() };
  const stems = new Map<string, string>();

  function learn(word: string): string {
    let stem = stems.get(word);
    if (stem === undefined) {
      stem = stemOf(word);
      stems.set(word, stem);
      postings.spellings.set(word, stem);
    }
    return stem;
  }

  function count(entry: Indexed, stem: string, amount: number): void {
    const frequencies = postings.frequencies.get(stem) ?? new Map<Indexed, number>();
    postings.frequencies.set(stem, frequencies.set(entry, (frequencies.get(entry) ?? 0) + amount));
  }

  const totals = FIELDS.map(() => ({ words: 0, entries: 0 }));
  const read: { entry: Indexed; fields: string[][]; compounds: string[] }[] = [];
  await forEachInSlices(given, ({ name, label = name, weight = 1, ...texts }) => {
    const words = wordsOf(label);
    const telling = words.filter((word) => !FILLERS.has(word));
    const entry = { name, joinedName: wordsOf(name).join(''), weight, words, stems: telling.map(learn) };
    const fields = FIELDS.map((field) => (field === 'label' ? words : wordsOf(texts[field] ?? '')).map(learn));
    // A name is also one word, for those who type it in lower case.
    const compounds = words.length > 1 ? [learn(words.join('')), ...compoundsOf(words).map(stemOf)] : [];
    for (const [index, total] of totals.entries()) {
      total.words += fields[index]?.length ?? 0;
      total.entries += fields[index]?.length ? 1 : 0;
    }
    read.push({ entry, fields, compounds });
  });

  await forEachInSlices(read, ({ entry, fields, compounds }) => {
    postings.entries.push(entry);
    for (const compound of new Set(compounds)) count(entry, compound, FIELD_WEIGHTS.label);
    for (const [index, field] of FIELDS.entries()) {
      const [found = [], { words = 1, entries = 1 } = {}] = [fields[index], totals[index]];
      const amount = FIELD_WEIGHTS[field] / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * found.length * entries) / words);
      for (const stem of found) count(entry, stem, amount);
    }
  });
  return postings;
}
