// All that a tool says of itself, as text to find it by.
import { resolved, type Shape, structureOf } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import { type Entry, wordsOf } from '../../../text-search/index.js';
import type { Row } from '../table.js';

/** A variable and its input's fields; a root field and its record's. Deeper down, every tool reaches the same types. */
const DEPTH = 2;

/** They lead to the records, and say nothing of them. */
const CONNECTION_KEYS = ['edges', 'node', 'nodes'];

/** Models of meaning read only the start of a text, and a long one blurs its subject. */
const MAX_PASSAGE_LENGTH = 300;

export function entryOf({ name, tool }: Row): Entry {
  const { title = '', description = '' } = tool.config;
  const { background = '', aliased = [], types = [] } = tool.subject();
  const { variables, result } = tool.shapes();
  const details = [...termsOf(variables, DEPTH), ...termsOf(result, DEPTH), ...types];
  const inName = new Set(wordsOf(name));
  const aliases = wordsOf([title, ...termsOf(result, 1), ...aliased].join(' '));
  return {
    name,
    aliases: [...new Set(aliases)].filter((word) => !inName.has(word)).join(' '),
    text: `${description}\n${background}`,
    details: [...new Set(details)].join('\n'),
  };
}

/** What `embed` is given for a tool. */
export function passageOf({ name, tool }: Row): string {
  const { description = '' } = tool.config;
  const passage = `${wordsOf(name).join(' ')}: ${description} ${tool.subject().background ?? ''}`;
  return clip(passage.replace(/\s+/g, ' ').trim(), MAX_PASSAGE_LENGTH);
}

/** The names of the fields, types and values down to `depth` fields, with the descriptions of the first of these. */
function termsOf(root: Shape, depth: number): string[] {
  const terms: string[] = [];
  const seen = new Map<Shape, number>();

  function visit(shape: Shape, level: number): void {
    if (level >= (seen.get(shape) ?? Number.POSITIVE_INFINITY)) return;
    seen.set(shape, level);
    if (shape.kind === 'list') visit(shape.item, level);
    if ('inner' in shape) visit(shape.inner, level);
    if (shape.kind === 'typename') terms.push(...shape.names);
    if (level >= depth) return;
    if (shape.kind === 'enum') terms.push(shape.values.join(' '));
    if (shape.kind === 'named' && level > 0) terms.push(shape.name.replace(/Fragment$/, ''));
    if (shape.kind === 'named') visit(resolved(shape), level);
    // A tool with no operation has only its JSON Schemas.
    if (shape.kind === 'scalar' && shape === root && depth > 1) visit(structureOf(shape.json), level);
    for (const [key, field] of Object.entries('fields' in shape ? shape.fields : {})) {
      const isWrapper = level > 0 && CONNECTION_KEYS.includes(key);
      if (!isWrapper && key !== '__typename') terms.push(key);
      if (level === 0 && depth > 1 && field.description) terms.push(field.description);
      visit(field.shape, isWrapper ? level : level + 1);
    }
    if (shape.kind === 'object')
      for (const part of [shape.fragments ?? [], shape.branches ?? []].flat()) visit(part, level);
  }

  visit(root, 0);
  return terms;
}
