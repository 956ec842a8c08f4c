// Assembles a tool's JSON Schema from the definitions that the engine wrote. Nothing is decided here.
import { once } from './lazy.js';
import type { JsonSchema } from './types.js';

export interface Resolved {
  schema: JsonSchema;
  references: Set<Definition>;
}

/**
 * An entry of `$defs`. In a generated schema it stands for a `$ref` to itself. Tools share its schema, so that is
 * frozen: a copy for each would multiply a large API's memory.
 */
export class Definition {
  readonly key: string;
  readonly resolved: () => Resolved;

  constructor(key: string, write: SchemaWriter) {
    this.key = key;
    this.resolved = once(() => resolve(write, Object.freeze));
  }

  get pointer(): string {
    return `#/$defs/${this.key}`;
  }
}

export function define(key: string, write: SchemaWriter): Definition {
  return new Definition(key, write);
}

export function assemble(
  { schema, references: direct }: Resolved,
  show = (definition: Definition): Resolved => definition.resolved(),
): JsonSchema {
  const references = new Set(direct);
  const entries: [string, JsonSchema][] = [];
  // A set's iterator also meets what is added on the way.
  for (const definition of references) {
    const resolved = show(definition);
    entries.push([definition.key, resolved.schema]);
    for (const reference of resolved.references) references.add(reference);
  }
  return entries.length > 0 ? { ...schema, $defs: Object.fromEntries(entries) } : schema;
}

/**
 * Writes a schema, and turns the definitions in it into references. It shares no object with what was written, which
 * holds the shorthand's constants and Zod's lists of values. `finish` is given each of its objects.
 */
export function resolve(write: SchemaWriter, finish = (node: object): unknown => node): Resolved {
  const references = new Set<Definition>();

  function copy(node: unknown, key?: string): unknown {
    if (typeof node !== 'object' || node === null) return node;
    if (node instanceof Definition) {
      references.add(node);
      return key === '$ref' ? node.pointer : finish({ $ref: node.pointer });
    }
    if (Array.isArray(node)) return finish(node.map((item) => copy(item)));
    const own: JsonSchema = { ...node };
    for (const name of Object.keys(own)) own[name] = copy(own[name], name);
    return finish(own);
  }

  return { schema: copy(write(shorthand)) as JsonSchema, references };
}

type Property = object | boolean | [schema: object, description: string];

function properties(written: Record<string, Property>): JsonSchema {
  const expand = (property: Property): object | boolean => {
    if (!Array.isArray(property)) return property;
    const [schema, description] = property;
    return { ...(schema instanceof Definition ? { $ref: schema } : schema), description };
  };
  return Object.fromEntries(Object.entries(written).map(([key, property]) => [key, expand(property)]));
}

function open(written: object, more?: object): object {
  return { type: 'object', properties: properties(written as Record<string, Property>), ...more };
}

const orNull = (schema: unknown): object => ({ anyOf: [schema, { type: 'null' }] });
const string = { type: 'string' };
const number = { type: 'number' };
const boolean = { type: 'boolean' };
const int32 = { type: 'integer', minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

/** The commonest forms of JSON Schema. crate/src/emit/typescript/literals.rs writes them. */
const shorthand = {
  string,
  number,
  boolean,
  int32,
  stringOrNull: orNull(string),
  numberOrNull: orNull(number),
  booleanOrNull: orNull(boolean),
  int32OrNull: orNull(int32),
  orNull,
  list: (items: unknown): object => ({ type: 'array', items }),
  enumOf: (schema: object, description?: string): object => ({
    type: 'string',
    enum: (schema as { options: string[] }).options,
    ...(description !== undefined && { description }),
  }),
  open,
  full: (written: object, more?: object): object => open(written, { required: Object.keys(written), ...more }),
  closed: (written: object, more?: object): object => open(written, { ...more, additionalProperties: false }),
};

/** It is typed as giving nothing, so that the compiler need not follow the cycles between definitions. */
export type SchemaWriter = (s: typeof shorthand) => void;
