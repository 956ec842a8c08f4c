import { FILLERS } from './english.js';
import { MAX_QUERY_LENGTH, wordsOf } from './words.js';

const MIN_SHARED_LENGTH = 4;

/** Finds the word of the query that a name has. The words that `known` has too do not count. */
export function mentionedIn(query: string, known: string): (name: string) => string | undefined {
  const explained = wordsOf(known);
  const sought = wordsOf(query.slice(0, MAX_QUERY_LENGTH)).filter(
    (word) => !FILLERS.has(word) && !explained.some((other) => isAlike(word, other)),
  );
  return (name) => {
    const own = sought.length > 0 ? wordsOf(name) : [];
    return sought.find((word) => own.some((other) => isAlike(word, other)));
  };
}

/** They may end differently, as "category" and `categories` or "assign" and `assignee` do. */
function isAlike(one: string, other: string): boolean {
  const length = Math.max(MIN_SHARED_LENGTH, Math.min(one.length, other.length) - 1);
  return one.slice(0, length) === other.slice(0, length);
}
