// The walk that prints TypeScript, which tells a model as much as JSON Schema in a fraction of the tokens.
import { clip, memoized } from '../../support/index.js';
import { resolved } from './objects.js';
import { mappingOf } from './scalars.js';
import { structureOf } from './structure.js';
import type { InputShape, NamedShape, ObjectShape, Pattern, Shape, ToolShapes } from './types.js';

interface Method extends ToolShapes {
  name: string;
  description?: string | undefined;
}

interface Signatures {
  /** A line for each of the first methods that fit. */
  methods: string[];
  /** `type Name = ...` for the names in those, the nearest first. */
  types: string[];
  /** Whether a name has no declaration, or a deep object is only `object`. */
  isCut: boolean;
}

/** Tried in turn on a method that is over the budget by itself. */
const DEPTHS = [Number.POSITIVE_INFINITY, 6, 4, 3, 2, 1, 0];

/** A description's last lines tell how to page and give examples, so it is short only where room is. */
const DESCRIPTION_LENGTHS = { full: 2000, short: 300 };
const MAX_NOTE_LENGTH = 120;

/** What limits a value, and TypeScript cannot say. Shapes and JSON Schemas use the same words. */
const RULES = ['format', 'minimum', 'maximum', 'minLength', 'maxLength', 'maxItems', 'pattern'];

/** Long descriptions, and those inside input types, are the first thing to go. */
export function printSignatures(given: readonly Method[], maxLength: number): Signatures {
  const described = printWithin(given, maxLength, true);
  return described.isCut || described.methods.length < given.length ? printWithin(given, maxLength, false) : described;
}

function printWithin(given: readonly Method[], maxLength: number, isFull: boolean): Signatures {
  const identifierOf = createIdentifiers();
  const signatures: Signatures = { methods: [], types: [], isCut: false };
  const references = new Set<NamedShape>();
  let room = maxLength;

  function add(lines: string[], print: (nameOf: Style['nameOf']) => string): boolean {
    const named = new Set<NamedShape>();
    const line = print((shape) => {
      named.add(shape);
      return identifierOf(shape);
    });
    if (line.length > room) return false;
    room -= line.length;
    lines.push(line);
    for (const shape of named) references.add(shape);
    return true;
  }

  for (const method of given) {
    const depths = signatures.methods.length === 0 ? DEPTHS : DEPTHS.slice(0, 1);
    const tries = depths.findIndex((depth) =>
      add(signatures.methods, (nameOf) => methodOf(method, isFull, { nameOf, depth, isDescribed: true })),
    );
    if (tries < 0) break;
    signatures.isCut ||= tries > 0;
  }
  // A set's iterator also meets what is added on the way.
  for (const named of references) {
    const declare = (nameOf: Style['nameOf']): string =>
      `type ${nameOf(named)} = ${typeOf(named.resolve(), { nameOf, depth: Infinity, isDescribed: isFull })}`;
    if (!add(signatures.types, declare)) signatures.isCut = true;
  }
  return signatures;
}

function methodOf({ name, description, variables, result }: Method, isFull: boolean, style: Style): string {
  // First, so that the result's types are declared first.
  const returned = typeOf(resolved(result), style);
  const args = typeOf(resolved(variables), style);
  const about = description && `/** ${commentText(description, DESCRIPTION_LENGTHS[isFull ? 'full' : 'short'])} */\n`;
  return `${about ?? ''}${keyOf(name)}(${args === '{}' ? '' : `args: ${args}`}): Promise<${returned}>`;
}

interface Style {
  nameOf(named: NamedShape): string;
  /** How many levels of fields are still shown. */
  depth: number;
  /** Whether the fields of inputs have their descriptions. */
  isDescribed: boolean;
}

function typeOf(shape: Shape, style: Style): string {
  const inner = (other: Shape): string => typeOf(other, style);
  switch (shape.kind) {
    case 'string':
    case 'id':
      return shape.enum ? literals(shape.enum) : `string${rulesOf(shape)}`;
    case 'otherTypename':
      return 'string';
    case 'boolean':
      return 'boolean';
    case 'int':
    case 'float':
      return shape.enum ? literals(shape.enum) : `number${rulesOf(shape)}`;
    case 'enum':
      return literals(shape.values);
    case 'typename':
      return literals(shape.names);
    case 'scalar': {
      const structure = structureOf(mappingOf(shape));
      const opaque = shape.json.type === 'object' ? 'object' : 'unknown';
      return (structure.kind === 'scalar' ? opaque : inner(structure)) + noteOf(shape.json.description);
    }
    case 'list':
      return arrayOf(inner(shape.item)) + rulesOf(shape);
    case 'nullable':
      return `${inner(shape.inner)} | null`;
    case 'knownMembers':
      return inner(shape.inner);
    case 'input':
      return `${shape.oneOf ? '/* exactly one key */ ' : ''}${fieldsType(shape, style)}`;
    case 'object': {
      const { fields, fragments = [], branches = [] } = shape;
      const own = Object.keys(fields).length > 0 ? [fieldsType(shape, style)] : [];
      const [common, union] = [[...fragments.map(inner), ...own].join(' & '), branches.map(inner).join(' | ')];
      return common && union ? `${common} & (${union})` : common || union || '{}';
    }
    case 'named':
      return style.nameOf(shape);
  }
}

function fieldsType({ kind, fields }: InputShape | ObjectShape, style: Style): string {
  if (style.depth === 0) return 'object';
  const members = Object.entries(fields).map(([key, { shape, optional, description }]) => {
    const note = noteOf(kind === 'input' && style.isDescribed && description);
    return `${keyOf(key)}${optional ? '?' : ''}: ${typeOf(shape, { ...style, depth: style.depth - 1 })}${note}`;
  });
  return members.length > 0 ? `{ ${members.join('; ')} }` : '{}';
}

/** Two APIs, or a scalar's two sides, may give one name to different shapes. */
function createIdentifiers(): (named: NamedShape) => string {
  const counts = new Map<string, number>();
  return memoized((named) => {
    const name = named.name.replace(/^fragment\./, '').replace(/\W|^(?=\d)/g, '_');
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name}$${count}`;
  });
}

function rulesOf(limited: object): string {
  // Zod gives every integer the bounds of a safe one.
  const isTelling = (value: unknown): boolean => value != null && Math.abs(value as number) !== Number.MAX_SAFE_INTEGER;
  const rules = Object.entries(limited).filter(([rule, value]) => RULES.includes(rule) && isTelling(value));
  return noteOf(rules.map(([rule, value]) => `${rule} ${(value as Partial<Pattern>).source ?? value}`).join(', '));
}

const noteOf = (text: unknown): string =>
  typeof text === 'string' && text ? ` /* ${commentText(text, MAX_NOTE_LENGTH)} */` : '';

const commentText = (text: string, maxLength: number): string =>
  clip(text, maxLength)
    .replace(/\s*\n\s*/g, ' ')
    .replaceAll('*/', '*\\/');

export const keyOf = (key: string): string => (/^(?!new$)[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));

const arrayOf = (item: string): string => (/^[\w$[\]]+$/.test(item) ? `${item}[]` : `Array<${item}>`);

/** Single quotes need no escape in the JSON that carries the text. */
export const literals = (values: readonly unknown[]): string =>
  values.map((value) => JSON.stringify(value).replace(/^"(\w*)"$/, "'$1'")).join(' | ') || 'never';
