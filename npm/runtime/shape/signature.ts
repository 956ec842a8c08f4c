// The walk that prints TypeScript, which tells a model as much as JSON Schema in a fraction of the tokens.
import { clip, memoized } from '../../support/index.js';
import { resolved } from './objects.js';
import { mappingOf } from './scalars.js';
import { structureOf } from './structure.js';
import type {
  EnumShape,
  Field,
  InputShape,
  NamedShape,
  ObjectShape,
  Pattern,
  ScalarShape,
  Shape,
  ToolShapes,
} from './types.js';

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
const MAX_TYPENAMES = 80;

const ID: NamedShape = { kind: 'named', name: 'ID', resolve: () => ({ kind: 'string' }) };

/** What limits a value, and TypeScript cannot say. Shapes and JSON Schemas use the same words. */
const RULES = ['format', 'minimum', 'maximum', 'minLength', 'maxLength', 'maxItems', 'pattern'];

/** Long descriptions, and those inside input types, are the first thing to go. `wholeEnums` have all their values. */
export function printSignatures(
  given: readonly Method[],
  maxLength: number,
  wholeEnums: readonly string[] = [],
): Signatures {
  const described = printWithin(given, maxLength, true, wholeEnums);
  const isWhole = !described.isCut && described.methods.length === given.length;
  return isWhole ? described : printWithin(given, maxLength, false, wholeEnums);
}

function printWithin(
  given: readonly Method[],
  maxLength: number,
  isFull: boolean,
  wholeEnums: readonly string[],
): Signatures {
  const declarationOf = createDeclarations();
  const signatures: Signatures = { methods: [], types: [], isCut: false };
  const references = new Set<Declaration>();
  let room = maxLength;

  function add(lines: string[], owner: string, print: (nameOf: Style['nameOf']) => string): boolean {
    const named = new Set<Declaration>();
    const line = print((shape) => {
      const declaration = declarationOf(shape, owner);
      named.add(declaration);
      return declaration.identifier;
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
      add(signatures.methods, method.name, (nameOf) =>
        methodOf(method, isFull, { nameOf, depth, isDescribed: true, wholeEnums }),
      ),
    );
    if (tries < 0) break;
    signatures.isCut ||= tries > 0;
  }
  // A set's iterator also meets what is added on the way.
  for (const { identifier, shape, owner } of references) {
    const declare = (nameOf: Style['nameOf']): string =>
      `type ${identifier} = ${definitionOf(shape, { nameOf, depth: Infinity, isDescribed: isFull, wholeEnums })}`;
    if (!add(signatures.types, owner, declare)) signatures.isCut = true;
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

export interface Style {
  nameOf(named: NamedShape): string;
  /** How many levels of fields are still shown. */
  depth: number;
  /** Whether the fields of inputs have their descriptions. */
  isDescribed: boolean;
  wholeEnums: readonly string[];
  /** A name for whole numbers, where the text need not be TypeScript. */
  integer?: string;
}

export function typeOf(shape: Shape, style: Style): string {
  const inner = (other: Shape): string => typeOf(other, style);
  switch (shape.kind) {
    case 'string':
    case 'id':
      return shape.enum ? literals(shape.enum) : (shape.kind === 'id' ? style.nameOf(ID) : 'string') + rulesOf(shape);
    case 'otherTypename':
      return 'string';
    case 'boolean':
      return 'boolean';
    case 'int':
    case 'float':
      return shape.enum
        ? literals(shape.enum)
        : `${(shape.kind === 'int' && style.integer) || 'number'}${rulesOf(shape)}`;
    case 'enum':
      return enumType(shape, style);
    case 'typename':
      return shape.names.length > MAX_TYPENAMES ? 'string' : literals(shape.names);
    case 'scalar':
      // One that JSON Schema has in place is named here too, so that its description is given once. Bounds are its own.
      return shape.name && descriptionOf(shape) && !shape.bounds
        ? style.nameOf(asNamed(shape))
        : scalarType(shape, style);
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

function enumType({ values, excerpt }: EnumShape, { wholeEnums }: Style): string {
  if (!excerpt || wholeEnums.includes(excerpt.name)) return literals(values);
  const note = `${values.length - excerpt.count} more: ask with enums: ['${excerpt.name}']`;
  return `${literals(values.slice(0, excerpt.count))} | string${noteOf(note)}`;
}

function fieldsType({ kind, fields }: InputShape | ObjectShape, style: Style): string {
  if (style.depth === 0) return 'object';
  const members = Object.entries(fields).map(([key, { shape, optional, description }]) => {
    const note = noteOf(kind === 'input' && style.isDescribed && description);
    return `${keyOf(key)}${optional ? '?' : ''}: ${typeOf(shape, { ...style, depth: style.depth - 1 })}${note}`;
  });
  return members.length > 0 ? `{ ${members.join('; ')} }` : '{}';
}

/** The engine gives a default as a line of the description. A long one stays there. */
const DEFAULT_LINE = /(?:^|\n)Default: (\S{1,24})$/m;

/** Such as ` = 20`, or nothing, and the rest of the description. */
export function splitDefault({ shape, optional, description = '' }: Field): { byDefault: string; rest: string } {
  const given = shape.kind === 'scalar' ? JSON.stringify(shape.json.default) : undefined;
  const value = optional && DEFAULT_LINE.exec(given ? `Default: ${given}` : description)?.[1];
  if (!value) return { byDefault: '', rest: description };
  return { byDefault: ` = ${value}`, rest: description.replace(DEFAULT_LINE, '').trim() };
}

/** The engine gives that as a line of the description too. */
export const saysDeprecated = (description = ''): boolean => /^Deprecated\b/m.test(description);

export const descriptionOf = ({ json, description }: ScalarShape): unknown => json.description ?? description;

const asNamed = memoized(
  (shape: ScalarShape): NamedShape => ({ kind: 'named', name: `${shape.name}`, resolve: () => shape }),
);

export function definitionOf(named: NamedShape, style: Style): string {
  const shape = named.resolve();
  return shape.kind === 'scalar' ? scalarType(shape, style) : typeOf(shape, style);
}

function scalarType(shape: ScalarShape, style: Style): string {
  const structure = structureOf(mappingOf(shape));
  const opaque = shape.json.type === 'object' ? 'object' : 'unknown';
  const note = noteOf(descriptionOf(shape), shape.name ? DESCRIPTION_LENGTHS.short : MAX_NOTE_LENGTH);
  return (structure.kind === 'scalar' ? opaque : typeOf(structure, style)) + note;
}

interface Declaration {
  identifier: string;
  shape: NamedShape;
  /** The first method that needed it. */
  owner: string;
}

/**
 * Each module, each selection of a root field and each side of a scalar has its own shape of a type, and those that read
 * alike are declared once. Where two APIs differ on a name, the later type is named after its method too.
 */
function createDeclarations(): (named: NamedShape, owner: string) => Declaration {
  const [byShape, byName] = [new Map<NamedShape, Declaration>(), new Map<string, Declaration[]>()];
  const taken = new Set<string>();
  return (shape, owner) => {
    const known = byShape.get(shape);
    if (known) return known;
    const name = shape.name.replace(/^fragment\./, '').replace(/\W|^(?=\d)/g, '_');
    const others = byName.get(name) ?? [];
    let declaration = others.find((other) => readAlike(other.shape, shape));
    if (!declaration) {
      let identifier = taken.has(name) ? `${name}_${owner.replace(/\W/g, '_')}` : name;
      while (taken.has(identifier)) identifier += '_';
      taken.add(identifier);
      declaration = { identifier, shape, owner };
      byName.set(name, [...others, declaration]);
    }
    byShape.set(shape, declaration);
    return declaration;
  };
}

/** With all the types that they reach. */
function readAlike(first: NamedShape, second: NamedShape): boolean {
  const pairs: [NamedShape, NamedShape][] = [[first, second]];
  const met = new Map<NamedShape, NamedShape[]>();
  // An array's iterator also meets what is added on the way.
  for (const [a, b] of pairs) {
    if (a === b || met.get(a)?.includes(b)) continue;
    met.set(a, [...(met.get(a) ?? []), b]);
    const [own, theirs] = [spellingOf(a), spellingOf(b)];
    if (own.text !== theirs.text) return false;
    for (const [index, inner] of own.references.entries()) pairs.push([inner, theirs.references[index] as NamedShape]);
  }
  return true;
}

const spellingOf = memoized((named: NamedShape): { text: string; references: NamedShape[] } => {
  const references: NamedShape[] = [];
  const nameOf = (inner: NamedShape): string => `${references.push(inner)}`;
  const text = definitionOf(named, { nameOf, depth: Infinity, isDescribed: true, wholeEnums: [named.name] });
  return { text, references };
});

function rulesOf(limited: object): string {
  // Zod gives every integer the bounds of a safe one.
  const isTelling = (value: unknown): boolean => value != null && Math.abs(value as number) !== Number.MAX_SAFE_INTEGER;
  const rules = Object.entries(limited).filter(([rule, value]) => RULES.includes(rule) && isTelling(value));
  return noteOf(rules.map(([rule, value]) => `${rule} ${(value as Partial<Pattern>).source ?? value}`).join(', '));
}

const noteOf = (text: unknown, maxLength = MAX_NOTE_LENGTH): string =>
  typeof text === 'string' && text ? ` /* ${commentText(text, maxLength)} */` : '';

export const commentText = (text: string, maxLength: number): string =>
  clip(text, maxLength)
    .replace(/\s*\n\s*/g, ' ')
    .replaceAll('*/', '*\\/');

export const keyOf = (key: string): string => (/^(?!new$)[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));

const arrayOf = (item: string): string => (/^[\w$[\]]+$/.test(item) ? `${item}[]` : `Array<${item}>`);

/** Single quotes need no escape in the JSON that carries the text. */
export const literals = (values: readonly unknown[]): string =>
  values.map((value) => JSON.stringify(value).replace(/^"(\w*)"$/, "'$1'")).join(' | ') || 'never';
