// The walk that prints TypeScript, which tells a model as much as JSON Schema in a fraction of the tokens.
import { clip } from '../../support/index.js';
import { resolved } from './objects.js';
import { structureOf } from './structure.js';
import type { Field, JsonSchema, NamedShape, Pattern, Shape, ToolShapes } from './types.js';

export interface Method extends ToolShapes {
  name: string;
  description?: string | undefined;
}

export interface Signatures {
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
  const descriptionLength = isFull ? DESCRIPTION_LENGTHS.full : DESCRIPTION_LENGTHS.short;
  const identifierOf = createIdentifiers();
  const signatures: Signatures = { methods: [], types: [], isCut: false };
  const references = new Set<NamedShape>();
  let room = maxLength;

  function add(lines: string[], print: (printer: Printer) => string, extent: Extent): boolean {
    const printer = createPrinter(identifierOf, extent);
    const line = print(printer);
    if (line.length > room) return false;
    room -= line.length;
    lines.push(line);
    for (const named of printer.references) references.add(named);
    return true;
  }

  for (const method of given) {
    const depths = signatures.methods.length === 0 ? DEPTHS : DEPTHS.slice(0, 1);
    const tries = depths.findIndex((maxDepth) =>
      add(signatures.methods, (printer) => methodOf(method, descriptionLength, printer), {
        maxDepth,
        isDescribed: true,
      }),
    );
    if (tries < 0) break;
    signatures.isCut ||= tries > 0;
  }
  // A set's iterator also meets what is added on the way.
  for (const named of references) {
    const declare = ({ typeOf }: Printer): string => `type ${identifierOf(named)} = ${typeOf(named.resolve())}`;
    if (!add(signatures.types, declare, { isDescribed: isFull })) signatures.isCut = true;
  }
  return signatures;
}

function methodOf(
  { name, description, variables, result }: Method,
  descriptionLength: number,
  { typeOf }: Printer,
): string {
  // First, so that the result's types are declared first.
  const returned = typeOf(resolved(result));
  const args = typeOf(resolved(variables));
  const about = description ? `/** ${commentText(description, descriptionLength)} */\n` : '';
  return `${about}${keyOf(name)}(${args === '{}' ? '' : `args: ${args}`}): Promise<${returned}>`;
}

interface Extent {
  maxDepth?: number;
  /** Whether the fields of inputs have their descriptions. */
  isDescribed: boolean;
}

interface Printer {
  typeOf(shape: Shape): string;
  references: Set<NamedShape>;
}

function createPrinter(identifierOf: (named: NamedShape) => string, extent: Extent): Printer {
  const { maxDepth = Number.POSITIVE_INFINITY } = extent;
  const references = new Set<NamedShape>();

  function typeOf(shape: Shape, depth = 0): string {
    const inner = (other: Shape): string => typeOf(other, depth);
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
        const structure = structureOf(shape.json);
        return (
          (structure.kind === 'scalar' && structure.json === shape.json ? leafType(shape.json) : inner(structure)) +
          noteOf(shape.json.description)
        );
      }
      case 'list':
        return arrayOf(inner(shape.item)) + rulesOf(shape);
      case 'nullable':
        return `${inner(shape.inner)} | null`;
      case 'knownMembers':
        return inner(shape.inner);
      case 'input':
        return `${shape.oneOf ? '/* exactly one key */ ' : ''}${fieldsType(shape.fields, depth, extent.isDescribed)}`;
      case 'object': {
        const { fields, fragments = [], branches = [] } = shape;
        const own = Object.keys(fields).length > 0 ? [fieldsType(fields, depth, false)] : [];
        const union = branches.length > 0 ? [`(${branches.map(inner).join(' | ')})`] : [];
        return [...fragments.map(inner), ...own, ...union].join(' & ') || '{}';
      }
      case 'named':
        references.add(shape);
        return identifierOf(shape);
    }
  }

  function fieldsType(fields: Record<string, Field>, depth: number, isDescribed: boolean): string {
    if (depth >= maxDepth) return 'object';
    return objectOf(
      Object.entries(fields).map(([key, { shape, optional, description }]) =>
        memberOf(key, optional, typeOf(shape, depth + 1) + noteOf(isDescribed && description)),
      ),
    );
  }

  return { typeOf, references };
}

/** A scalar with no structure. One that may be several things has their types. */
function leafType(json: JsonSchema): string {
  const options = [json.anyOf ?? json.oneOf ?? json].flat() as JsonSchema[];
  const types = options.flatMap(({ const: only, enum: values = only === undefined ? undefined : [only], type }) =>
    Array.isArray(values) ? literals(values) : [type ?? 'unknown'].flat().map((name) => TYPES[`${name}`] ?? `${name}`),
  );
  return (ANY_JSON.every((type) => types.includes(type)) ? 'unknown' : types.join(' | ')) + rulesOf(json);
}

/** Two APIs, or a scalar's two sides, may give one name to different shapes. */
function createIdentifiers(): (named: NamedShape) => string {
  const namesakes = new Map<string, NamedShape[]>();
  return (named) => {
    const name = named.name
      .replace(/^fragment\./, '')
      .replace(/\W/g, '_')
      .replace(/^(?=\d)/, '_');
    const shapes = namesakes.get(name) ?? [];
    if (!shapes.includes(named)) namesakes.set(name, [...shapes, named]);
    const index = shapes.includes(named) ? shapes.indexOf(named) : shapes.length;
    return index === 0 ? name : `${name}$${index + 1}`;
  };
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

const keyOf = (key: string): string => (/^(?!new$)[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));

const memberOf = (key: string, isOptional: boolean | undefined, type: string): string =>
  `${keyOf(key)}${isOptional ? '?' : ''}: ${type}`;

const objectOf = (members: string[]): string => (members.length > 0 ? `{ ${members.join('; ')} }` : '{}');

const ANY_JSON = ['string', 'number', 'boolean', 'object', 'unknown[]'];

const TYPES: Record<string, string> = { integer: 'number', array: 'unknown[]' };

const arrayOf = (item: string): string => (/^[\w$[\]]+$/.test(item) ? `${item}[]` : `Array<${item}>`);

/** Single quotes need no escape in the JSON that carries the text. */
const literals = (values: readonly unknown[]): string =>
  values.map((value) => JSON.stringify(value).replace(/^"(\w*)"$/, "'$1'")).join(' | ') || 'never';
