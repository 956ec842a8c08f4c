// The words in which a module writes its schemas. They give a shape: building Zod objects for all of a large API's
// tools would take half a second, and serving them needs none.
import type { Field, ObjectShape, Pattern, Shape } from '../shape/index.js';

/** Typed as giving nothing, so that the compiler need not follow recursive types. */
export type Source = (t: typeof vocabulary) => void;

class Written {
  constructor(readonly field: Field) {}

  nullable(description?: string): Written {
    return new Written({ shape: { kind: 'nullable', inner: this.field.shape }, description });
  }

  optional(description?: string): Written {
    return new Written({ shape: this.field.shape, optional: true, description });
  }

  nullish(description?: string): Written {
    return this.nullable().optional(description);
  }

  required(description: string): Written {
    return new Written({ shape: this.field.shape, description });
  }

  min(minimum: number): Written {
    return written({ ...this.field.shape, [isNumber(this.field.shape) ? 'minimum' : 'minLength']: minimum });
  }

  max(maximum: number): Written {
    const rule = this.field.shape.kind === 'list' ? 'maxItems' : isNumber(this.field.shape) ? 'maximum' : 'maxLength';
    return written({ ...this.field.shape, [rule]: maximum });
  }

  pattern(pattern: Pattern): Written {
    return written({ ...this.field.shape, pattern } as Shape);
  }

  /** The only values that it takes. */
  only(values: string[] | number[]): Written {
    return written({ ...this.field.shape, enum: values } as Shape);
  }
}

const written = (shape: Shape): Written => new Written({ shape });

const isNumber = ({ kind }: Shape): boolean => kind === 'int' || kind === 'float';

/** The shape of each schema that a module has declared, by which other schemas and documents name it. */
export const declared = new WeakMap<object, Shape>();

// A declared schema is looked up first, since even `instanceof` would make it build its Zod object.
const isSchema = (part: object): boolean => declared.has(part) || part instanceof Written;

/** Plain fields stand for an object of them. */
export function shapeOf(source: object): Shape {
  return declared.get(source) ?? (source instanceof Written ? source.field.shape : objectOf(source));
}

const objectOf = (fields: object): ObjectShape => ({ kind: 'object', fields: fieldsOf(fields) });

const fieldOf = (schema: object): Field =>
  !declared.has(schema) && schema instanceof Written ? schema.field : { shape: shapeOf(schema) };

export function fieldsOf(fields: object): Record<string, Field> {
  return Object.fromEntries(Object.entries(fields).map(([key, schema]) => [key, fieldOf(schema)]));
}

// A parameter that is an `object` takes a `Written`, or a schema that the module has declared.
const vocabulary = {
  id: /* @__PURE__ */ written({ kind: 'id' }),
  string: /* @__PURE__ */ written({ kind: 'string' }),
  int: /* @__PURE__ */ written({ kind: 'int' }),
  float: /* @__PURE__ */ written({ kind: 'float' }),
  boolean: /* @__PURE__ */ written({ kind: 'boolean' }),
  typename: (names: string | string[]): Written => written({ kind: 'typename', names: [names].flat() }),
  list: (item: object): Written => written({ kind: 'list', item: shapeOf(item) }),
  object: (fields: object): Written => written(objectOf(fields)),
  nullable: (schema: object, description?: string): Written => written(shapeOf(schema)).nullable(description),
  optional: (schema: object, description?: string): Written => written(shapeOf(schema)).optional(description),
  nullish: (schema: object, description?: string): Written => written(shapeOf(schema)).nullish(description),
  required: (schema: object, description: string): Written => written(shapeOf(schema)).required(description),
  private: (schema: object): Written => new Written({ ...fieldOf(schema), isPrivate: true }),
  file: (schema: object, mimeType: string): Written => new Written({ ...fieldOf(schema), file: { mimeType } }),
  /** Fragments, and last perhaps fields of its own. */
  merge(...parts: object[]): Written {
    const own = objectOf(parts.find((part) => !isSchema(part)) ?? {});
    return written({ ...own, fragments: parts.filter(isSchema).map(shapeOf) });
  },
  /** What all members have, and branches that nothing tells apart. */
  union: (common: object, branches: object[]): Written =>
    written({ ...(shapeOf(common) as ObjectShape), branches: branches.map(shapeOf) }),
  /** The same with branches that the `__typename` at `key` tells apart. */
  discriminatedUnion: (key: string, common: object, branches: object[]): Written =>
    written({ ...(shapeOf(common) as ObjectShape), branches: branches.map(shapeOf), discriminator: key }),
  /** The `__typename` of members that no other branch names. */
  otherThan: (names: string[]): Written => written({ kind: 'otherTypename', names }),
  /** An object whose fields a member that is added later may lack. */
  knownMembers: (schema: object): Written => written({ kind: 'knownMembers', inner: shapeOf(schema) }),
};

export function read(source: Source): object {
  return source(vocabulary) as unknown as object;
}
