// The words in which a module writes its schemas. They give a shape: building Zod objects for all of a large API's
// tools would take half a second, and serving them needs none.
import type { Field, Fields, ObjectShape, Pattern, Shape } from '../shape/index.js';

export interface Written {
  nullable(description?: string): Written;
  optional(description?: string): Written;
  nullish(description?: string): Written;
  required(description: string): Written;
  min(minimum: number): Written;
  max(maximum: number): Written;
  pattern(pattern: Pattern): Written;
  /** The only values that it takes. */
  only(values: string[] | number[]): Written;
}

// A parameter that is an `object` takes a `Written`, or a schema that the module has declared.

export interface Vocabulary {
  id: Written;
  string: Written;
  int: Written;
  float: Written;
  boolean: Written;
  typename(names: string | string[]): Written;
  list(item: object): Written;
  object(fields: object): Written;
  nullable(schema: object, description?: string): Written;
  optional(schema: object, description?: string): Written;
  nullish(schema: object, description?: string): Written;
  required(schema: object, description: string): Written;
  /** Fragments, and last perhaps fields of its own. */
  merge(...parts: object[]): Written;
  /** What all members have, and branches that nothing tells apart. */
  union(common: object, branches: object[]): Written;
  /** The same with branches that the `__typename` at `key` tells apart. */
  discriminatedUnion(key: string, common: object, branches: object[]): Written;
  /** The `__typename` of members that no other branch names. */
  otherThan(names: string[]): Written;
  /** An object whose fields a member that is added later may lack. */
  knownMembers(schema: object): Written;
}

/** Typed as giving nothing, so that the compiler need not follow recursive types. */
export type Source = (t: Vocabulary) => void;

class WrittenField implements Written {
  constructor(readonly field: Field) {}

  nullable(description?: string): WrittenField {
    return new WrittenField({ shape: { kind: 'nullable', inner: this.field.shape }, description });
  }

  optional(description?: string): WrittenField {
    return new WrittenField({ shape: this.field.shape, optional: true, description });
  }

  nullish(description?: string): WrittenField {
    return this.nullable().optional(description);
  }

  required(description: string): WrittenField {
    return new WrittenField({ shape: this.field.shape, description });
  }

  min(minimum: number): WrittenField {
    return this.#with(this.#isNumber() ? { minimum } : { minLength: minimum });
  }

  max(maximum: number): WrittenField {
    if (this.field.shape.kind === 'list') return this.#with({ maxItems: maximum });
    return this.#with(this.#isNumber() ? { maximum } : { maxLength: maximum });
  }

  pattern(pattern: Pattern): WrittenField {
    return this.#with({ pattern });
  }

  only(values: string[] | number[]): WrittenField {
    return this.#with({ enum: values });
  }

  #isNumber(): boolean {
    return this.field.shape.kind === 'int' || this.field.shape.kind === 'float';
  }

  #with(rule: object): WrittenField {
    return written({ ...this.field.shape, ...rule });
  }
}

const written = (shape: Shape): WrittenField => new WrittenField({ shape });

const declared = new WeakMap<object, Shape>();

/** Lets other schemas, and documents, name this one. */
export function declare<Schema extends object>(schema: Schema, shape: Shape): Schema {
  declared.set(schema, shape);
  return schema;
}

// A declared schema is looked up first, since even `instanceof` would make it build its Zod object.
export function fieldOf(schema: object): Field {
  const shape = declared.get(schema);
  return shape ? { shape } : (schema as WrittenField).field;
}

const shapeOf = (schema: object): Shape => fieldOf(schema).shape;

const isSchema = (part: object): boolean => declared.has(part) || part instanceof WrittenField;

export function fieldsOf(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, schema]) => [key, fieldOf(schema)]));
}

/** Plain fields stand for an object of them. */
export function objectOf(source: object): Shape {
  return isSchema(source) ? shapeOf(source) : { kind: 'object', fields: fieldsOf(source) };
}

function withBranches(common: object, branches: object[]): ObjectShape {
  return { ...(shapeOf(common) as ObjectShape), branches: branches.map(shapeOf) };
}

const vocabulary: Vocabulary = {
  string: /* @__PURE__ */ written({ kind: 'string' }),
  int: /* @__PURE__ */ written({ kind: 'int' }),
  float: /* @__PURE__ */ written({ kind: 'float' }),
  boolean: /* @__PURE__ */ written({ kind: 'boolean' }),
  typename: (names) => written({ kind: 'typename', names: [names].flat() }),
  list: (item) => written({ kind: 'list', item: shapeOf(item) }),
  object: (fields) => written(objectOf(fields)),
  nullable: (schema, description) => written(shapeOf(schema)).nullable(description),
  optional: (schema, description) => written(shapeOf(schema)).optional(description),
  nullish: (schema, description) => written(shapeOf(schema)).nullish(description),
  required: (schema, description) => written(shapeOf(schema)).required(description),
  id: /* @__PURE__ */ written({ kind: 'id' }),
  merge(...parts) {
    const fields = fieldsOf(parts.find((part) => !isSchema(part)) ?? {});
    return written({ kind: 'object', fields, fragments: parts.filter(isSchema).map(shapeOf) });
  },
  union: (common, branches) => written(withBranches(common, branches)),
  discriminatedUnion: (key, common, branches) => written({ ...withBranches(common, branches), discriminator: key }),
  otherThan: (names) => written({ kind: 'otherTypename', names }),
  knownMembers: (schema) => written({ kind: 'knownMembers', inner: shapeOf(schema) }),
};

export function read(source: Source): object {
  return source(vocabulary) as unknown as object;
}
