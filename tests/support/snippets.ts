// The fenced code of the manual: README.md, docs/ and the examples' READMEs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/support/paths.js';
import type { Files } from './project.js';

/** A fenced block, or one command of an `sh` block. */
export interface Snippet {
  page: string;
  /** The page and line, as editors link them. */
  place: string;
  language: string;
  text: string;
  /** The file that a comment on its first line names. */
  file: string | undefined;
}

const FENCED = /^ *(`{3,}|~{3,})(\w*).*\n([\s\S]*?)^ *\1/gm;
/** A line that is no comment, with those that continue it. */
const COMMAND = /^ *[^#\s](?:.*\\\n)*.*/gm;

function snippetsOf(page: string): Snippet[] {
  const markdown = readFileSync(join(root, page), 'utf8');
  return [...markdown.matchAll(FENCED)].flatMap(({ 2: language = '', 3: body = '', index }) => {
    const parts = language === 'sh' ? [...body.matchAll(COMMAND)] : [{ 0: body, index: 0 }];
    return parts.map(({ 0: text, index: offset }) => {
      const line = `${markdown.slice(0, index)}\n${body.slice(0, offset)}`.split('\n').length;
      return { page, place: `${page}:${line}`, language, text, file: /^(?:\/\/|#) (\S+\.\w+)\n/.exec(text)?.[1] };
    });
  });
}

const docs = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
const examples = readdirSync(join(root, 'examples')).map((name) => `examples/${name}/README.md`);

export const PAGES = ['README.md', ...docs.map((name) => `docs/${name}`), ...examples];

export const SNIPPETS: Snippet[] = PAGES.flatMap(snippetsOf);

/** The one snippet of a page that has this text in it. */
export function snippet(page: string, part: string | RegExp): Snippet {
  const has = (text: string) => (typeof part === 'string' ? text.includes(part) : part.test(text));
  const [found, ...others] = SNIPPETS.filter((it) => it.page === page && has(it.text));
  if (found && others.length === 0) return found;
  throw new Error(`${page} has ${found ? 'several snippets' : 'no snippet'} with ${part}`);
}

export function filesOf(snippets: Snippet[]): Files {
  return Object.fromEntries(snippets.flatMap(({ file, text }) => (file ? [[file, text]] : [])));
}
