// A generated module's schemas. Each takes its type as given, and is read and built on first use.
import { once } from '../../support/index.js';
import { exportedZod, type ScalarShape, type Shape } from '../shape/index.js';
import type { EnumSchema, ObjectSchema, UnionSchema } from './types.js';
import { declared, fieldsOf, read, type Source, shapeOf } from './vocabulary.js';

function exported<Schema>(name: string, describe: () => Shape): Schema {
  const named: Shape = { kind: 'named', name, resolve: once(describe) };
  const schema = exportedZod(named);
  declared.set(schema, named);
  return schema as Schema;
}

/** A bare one is just a primitive, and is written in place. */
export function scalar({ isBare, ...rest }: Omit<ScalarShape, 'kind'> & { name: string; isBare?: boolean }): object {
  const shape: Shape = { kind: 'scalar', ...rest };
  declared.set(shape, isBare ? shape : { kind: 'named', name: rest.name, resolve: () => shape });
  return shape;
}

/** With `count`, clients are shown only so many of the values. */
export function enumOf<T extends string>(
  name: string,
  values: T[],
  description?: string,
  count?: number,
): EnumSchema<T> {
  return exported(name, () => ({ kind: 'enum', values, description, ...(count && { excerpt: { name, count } }) }));
}

export function input<T>(name: string, source: Source, description?: string): ObjectSchema<T> {
  return exported(name, () => ({ kind: 'input', fields: fieldsOf(read(source)), description }));
}

export function oneOf<T>(name: string, source: Source, description?: string): UnionSchema<T> {
  return exported(name, () => ({ kind: 'input', fields: fieldsOf(read(source)), oneOf: true, description }));
}

export function variables<T>(source: Source): ObjectSchema<T> {
  return input('variables', source);
}

export function output<T>(source: Source, name = 'result'): ObjectSchema<T> {
  return exported(name, () => shapeOf(read(source)));
}

export function outputUnion<T>(source: Source, name = 'result'): UnionSchema<T> {
  return exported(name, () => shapeOf(read(source)));
}
