// The one grammar of a `fields` argument: `books.title`, `books[].title`, `books{id title}` and `books.*`.
import type { Problem } from './types.js';

/** Braces multiply a prefix by the names inside them. */
const MAX_PATHS = 2000;
const MAX_PATH_LENGTH = 500;

export interface Path {
  /** Of the entry that it is in. */
  index: number;
  /** With none, it is the object at the start. */
  steps: string[];
}

/** Whether a step exists is for the reader of the paths to say. */
export function readPaths(entries: readonly string[]): { paths: Path[]; problems: Problem[] } {
  const paths: Path[] = [];
  const refuse = (index: number, message: string) => ({ paths: [], problems: [{ path: [index], message }] });
  for (const [index, entry] of entries.entries()) {
    const prefixes = [''];
    const words = entry.replace(/^\s*\[\*?\]\.|\[\*?\]/g, '').match(/[{}]|[^{}\s,]+/g) ?? [''];
    for (const [place, word] of words.entries()) {
      const path = prefixes.at(-1) + word;
      if (path.length > MAX_PATH_LENGTH) return refuse(index, `a path may have at most ${MAX_PATH_LENGTH} characters`);
      if (words[place + 1] === '{') prefixes.push(`${path}.`);
      else if (word === '}' && prefixes.length > 1 && words[place - 1] !== '{') prefixes.pop();
      else if (word !== '{' || place === 0) paths.push({ index, steps: stepsOf(path) });
      if (paths.length > MAX_PATHS)
        return refuse(index, `there are over ${MAX_PATHS} paths: end some at the object that they share`);
    }
  }
  return { paths, problems: [] };
}

function stepsOf(path: string): string[] {
  const steps = path.split('.');
  return steps.at(-1) === '*' ? steps.slice(0, -1) : steps;
}
