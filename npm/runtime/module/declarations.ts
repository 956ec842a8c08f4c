// A generated module's schemas. Each takes its type as given, and is read and built on first use.

import { lazy, once } from '../../support/index.js';
import { type JsonSchema, type ScalarShape, type Shape, zodOf } from '../shape/index.js';
import type { EnumSchema, ObjectSchema, UnionSchema } from './types.js';
import { declare, fieldsOf, objectOf, read, type Source } from './vocabulary.js';

function exported<Schema extends object>(name: string, direction: 'input' | 'output', describe: () => Shape): Schema {
  const resolve = once(describe);
  return declare(
    lazy<Schema>(() => zodOf(resolve(), direction)),
    { kind: 'named', name, resolve },
  );
}

/** One with no name is written in place. */
export function scalar({ name, ...rest }: Omit<ScalarShape, 'kind'> & { name?: string; json: JsonSchema }): object {
  const shape: Shape = { kind: 'scalar', ...rest };
  return declare({}, name === undefined ? shape : { kind: 'named', name, resolve: () => shape });
}

export function enumOf<T extends string>(name: string, values: T[], description?: string): EnumSchema<T> {
  return exported(name, 'input', () => ({ kind: 'enum', values, description }));
}

export function input<T>(name: string, source: Source, description?: string): ObjectSchema<T> {
  return exported(name, 'input', () => ({ kind: 'input', fields: fieldsOf(read(source)), description }));
}

export function oneOf<T>(name: string, source: Source, description?: string): UnionSchema<T> {
  return exported(name, 'input', () => ({ kind: 'input', fields: fieldsOf(read(source)), oneOf: true, description }));
}

export function variables<T>(source: Source): ObjectSchema<T> {
  return input('variables', source);
}

export function output<T>(source: Source, name = 'result'): ObjectSchema<T> {
  return exported(name, 'output', () => objectOf(read(source)));
}

export function outputUnion<T>(source: Source, name = 'result'): UnionSchema<T> {
  return exported(name, 'output', () => objectOf(read(source)));
}
