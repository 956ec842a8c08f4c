// A generated module's exported schemas. Each takes its type as given, and is built on first use.
import * as z from 'zod';
import { type Resolved, resolve, type SchemaWriter } from './json-schema.js';
import { lazy, once } from './lazy.js';
import { closedObject, object, oneKeyObject } from './objects.js';
import type { EnumSchema, ObjectSchema, UnionSchema } from './types.js';

/** Gives a shape or a schema. It is typed as giving nothing, so that the compiler need not follow recursive types. */
type Builder = () => void;

const call = (build: Builder): object => build() as unknown as object;

const inputJson = new WeakMap<object, () => Resolved>();

export function enumOf<T extends string>(values: T[]): EnumSchema<T> {
  return lazy(() => z.enum(values));
}

export function input<T>(shape: Builder): ObjectSchema<T> {
  return lazy(() => closedObject(call(shape)));
}

export function oneOf<T>(shape: Builder): UnionSchema<T> {
  return lazy(() => oneKeyObject(call(shape)));
}

/** Each variable gets its description from the JSON Schema, for tools that are written by hand on `.shape`. */
export function variables<T>(shape: Builder, writeJson: SchemaWriter): ObjectSchema<T> {
  const json = once(() => resolve(writeJson));
  const schema = lazy<ObjectSchema<T>>(() => {
    const properties = json().schema.properties as Record<string, { description?: string }>;
    const described = Object.entries(call(shape) as Record<string, z.ZodType>).map(([name, variable]) => {
      const description = properties[name]?.description;
      return [name, description === undefined ? variable : variable.describe(description)];
    });
    return closedObject(Object.fromEntries(described));
  });
  inputJson.set(schema, json);
  return schema;
}

export function inputJsonOf(variablesSchema: object): Resolved {
  return (inputJson.get(variablesSchema) as () => Resolved)();
}

export function output<T>(shapeOrSchema: Builder): ObjectSchema<T> {
  return lazy(() => {
    const built = call(shapeOrSchema);
    return built instanceof z.ZodType ? built : object(built);
  });
}

export function outputUnion<T>(schema: Builder): UnionSchema<T> {
  return lazy(() => call(schema));
}
