// All that a tool says of itself, as text to find it by.
import { type Field, resolved, type Shape, structureOf } from '../../../runtime/shape/index.js';
import { clip } from '../../../support/index.js';
import { type Entry, wordsOf } from '../../../text-search/index.js';
import { type Findable, isRow, type Skipped } from './skipped.js';

/** A variable and its input's fields; a root field and its record's. Deeper down, every tool reaches the same types. */
const DEPTH = 2;

/** They lead to the records, and say nothing of them. */
const CONNECTION_KEYS = ['edges', 'node', 'nodes'];

/** Models of meaning read only the start of a text, and a long one blurs its subject. */
const MAX_PASSAGE_LENGTH = 300;

export function entryOf(found: Findable): Entry {
  if (!isRow(found)) return { name: found.name, label: fieldOf(found), text: `${found.description}\n${found.reason}` };
  const { name, tool } = found;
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
export function passageOf(found: Findable): string {
  const [name, about] = isRow(found)
    ? [found.name, `${found.tool.config.description ?? ''} ${found.tool.subject().background ?? ''}`]
    : [fieldOf(found), found.description];
  const passage = `${wordsOf(name).join(' ')}: ${about}`;
  return clip(passage.replace(/\s+/g, ' ').trim(), MAX_PASSAGE_LENGTH);
}

const fieldOf = ({ name }: Skipped): string => name.slice(name.indexOf('.') + 1);

/** The names of the fields, types and values down to `depth` fields, with the descriptions of the first of these. */
function termsOf(root: Shape, depth: number): string[] {
  const seen = new Map<Shape, number>();

  function visit(shape: Shape, level: number): string[] {
    if (level >= (seen.get(shape) ?? Number.POSITIVE_INFINITY)) return [];
    seen.set(shape, level);
    const isShown = level < depth;
    switch (shape.kind) {
      case 'list':
        return visit(shape.item, level);
      case 'nullable':
      case 'knownMembers':
        return visit(shape.inner, level);
      case 'typename':
        return [...shape.names];
      case 'enum':
        return isShown ? [shape.values.join(' ')] : [];
      case 'named': {
        const name = level > 0 ? [shape.name.replace(/Fragment$/, '')] : [];
        return isShown ? [...name, ...visit(resolved(shape), level)] : [];
      }
      case 'input':
        return isShown ? visitFields(shape.fields, level) : [];
      case 'object': {
        const parts = [...(shape.fragments ?? []), ...(shape.branches ?? [])];
        return isShown ? [...visitFields(shape.fields, level), ...parts.flatMap((part) => visit(part, level))] : [];
      }
      case 'scalar':
        // A tool with no operation has only its JSON Schemas.
        return shape === root && depth > 1 ? visit(structureOf(shape.json), level) : [];
      case 'string':
      case 'id':
      case 'boolean':
      case 'int':
      case 'float':
      case 'otherTypename':
        return [];
    }
  }

  function visitFields(fields: Record<string, Field>, level: number): string[] {
    return Object.entries(fields).flatMap(([key, { shape, description }]) => {
      if (level > 0 && CONNECTION_KEYS.includes(key)) return visit(shape, level);
      const name = key === '__typename' ? [] : [key];
      const about = level === 0 && depth > 1 && description ? [description] : [];
      return [...name, ...about, ...visit(shape, level + 1)];
    });
  }

  return visit(root, 0);
}
