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
    switch (shape.kind) {
      case 'named':
        if (level > 0 && level < depth) terms.push(shape.name.replace(/Fragment$/, ''));
        if (level < depth) visit(resolved(shape), level);
        return;
      case 'list':
        visit(shape.item, level);
        return;
      case 'nullable':
      case 'knownMembers':
        visit(shape.inner, level);
        return;
      case 'enum':
        if (level < depth) terms.push(shape.values.join(' '));
        return;
      case 'typename':
        terms.push(...shape.names);
        return;
      case 'input':
      case 'object':
        if (level >= depth) return;
        for (const [key, { shape: inner, description }] of Object.entries(shape.fields)) {
          const isWrapper = level > 0 && CONNECTION_KEYS.includes(key);
          if (!isWrapper && key !== '__typename') terms.push(key);
          if (level === 0 && depth > 1 && description) terms.push(description);
          visit(inner, isWrapper ? level : level + 1);
        }
        if (shape.kind === 'input') return;
        for (const part of [...(shape.fragments ?? []), ...(shape.branches ?? [])]) visit(part, level);
        return;
      case 'scalar':
        // A tool with no operation has only its JSON Schemas.
        if (level === 0 && depth > 1 && shape === root) visit(structureOf(shape.json), level);
        return;
      case 'string':
      case 'id':
      case 'boolean':
      case 'int':
      case 'float':
      case 'otherTypename':
        return;
      default:
        shape satisfies never;
    }
  }

  visit(root, 0);
  return terms;
}
