// Finds names by words, in any script and in spite of typing errors. It is loaded and built at the first search.
import { once } from './lazy.js';

export interface Entry {
  name: string;
  text?: string | undefined;
  /** The part of the name to find it by, if not all of it. */
  label?: string;
  /** Multiplies its score. */
  weight?: number;
}

/** The best come first. */
export type FindNames = (query: string, isVisible: (name: string) => boolean) => Promise<string[]>;

/** Typing errors are costly to look for, so a search reads only this many characters. */
const MAX_QUERY_LENGTH = 300;

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const CASE_CHANGE = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const segmenter = once(() => new Intl.Segmenter(undefined, { granularity: 'word' }));

export function createTextIndex(entries: () => Entry[]): FindNames {
  const index = once(async () => {
    const { default: MiniSearch } = await import('minisearch');
    const built = new MiniSearch<Entry>({
      idField: 'name',
      fields: ['label', 'text'],
      storeFields: ['label', 'weight'],
      // A name is also one word, for those who type it in lower case.
      tokenize: (text, field) => (field === 'label' ? [...new Set([...wordsOf(text), text])] : wordsOf(text)),
      searchOptions: {
        boost: { label: 3 },
        prefix: (word) => word.length > 3,
        fuzzy: (word) => word.length > 3 && 0.2,
      },
    });
    built.addAll(entries().map((entry) => ({ label: entry.name, weight: 1, ...entry })));
    return built;
  });

  return async (query, isVisible) => {
    const keywords = keywordsOf(query);
    const asked = new Set(keywords.map((word) => word.toLowerCase()));
    const names = (await index())
      .search(keywords.join(' '))
      .filter(({ id }) => isVisible(id))
      .map(({ id, score, label, weight }) => ({ name: id as string, score: score * weight * weightOf(label, asked) }))
      .sort((a, b) => b.score - a.score)
      .map(({ name }) => name);
    const isExact = (name: string): boolean => name.toLowerCase() === query.trim().toLowerCase();
    return [...names.filter(isExact), ...names.filter((name) => !isExact(name))];
  };
}

/** Favours a name that says nothing but what was asked: "get issue" means `Issue` sooner than `IssueLabel`. */
function weightOf(name: string, asked: ReadonlySet<string>): number {
  return wordsOf(name).every((word) => asked.has(word.toLowerCase())) ? 3 : 1;
}

/** A match on "to" or "by" would count as much as one on a noun. */
function keywordsOf(query: string): string[] {
  const words = wordsOf(query.slice(0, MAX_QUERY_LENGTH));
  const longer = words.filter((word) => !/^[a-z]{1,2}$/.test(word));
  return longer.length > 0 ? longer : words;
}

function wordsOf(text: string): string[] {
  return (text.normalize('NFKC').match(WORD) ?? [])
    .flatMap((run) => run.split(CASE_CHANGE))
    .flatMap((run) =>
      UNSPACED_SCRIPT.test(run) ? Array.from(segmenter().segment(run), ({ segment }) => segment) : run,
    );
}
