import { once } from '../support/index.js';

/** Typing errors are costly to look for, so a search reads only this many characters. */
export const MAX_QUERY_LENGTH = 300;

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const CASE_CHANGE = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const segmenter = once(() => new Intl.Segmenter(undefined, { granularity: 'word' }));

/** In lower case, with camelCase split, in any script. */
export function wordsOf(text: string): string[] {
  return (text.normalize('NFKC').match(WORD) ?? [])
    .flatMap((run) => run.split(CASE_CHANGE))
    .flatMap((run) =>
      UNSPACED_SCRIPT.test(run) ? Array.from(segmenter().segment(run), ({ segment }) => segment) : run,
    )
    .map((word) => word.toLowerCase());
}

/** Each run of `length` words, joined. With no separator, since "log out", `LogOut` and "logout" are one. */
export function runsOf(words: readonly string[], length: number, separator = ''): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(separator));
}
