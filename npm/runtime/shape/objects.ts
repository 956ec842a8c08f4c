// What an object of a result has, through its fragments and branches.
import { memoized } from '../../support/index.js';
import type { Field, ObjectShape, Shape } from './types.js';

export function resolved(shape: Shape): Exclude<Shape, { kind: 'named' }> {
  return shape.kind === 'named' ? resolved(shape.resolve()) : shape;
}

export function withoutNull(wrapped: Shape): Shape {
  const shape = resolved(wrapped);
  return shape.kind === 'nullable' ? withoutNull(shape.inner) : shape;
}

/** The object inside any lists and wrappers, if there is one. */
export function objectIn(wrapped: Shape): ObjectShape | undefined {
  const shape = resolved(wrapped);
  if (shape.kind === 'list') return objectIn(shape.item);
  if (shape.kind === 'nullable' || shape.kind === 'knownMembers') return objectIn(shape.inner);
  return shape.kind === 'object' ? shape : undefined;
}

const objectsIn = (shapes: readonly Shape[] = []): ObjectShape[] => shapes.flatMap((shape) => objectIn(shape) ?? []);

/** The fields that every value has. The object's own narrow a fragment's of the same key. */
export const commonFields: (object: ObjectShape) => ReadonlyMap<string, Field> = memoized((object) => {
  const inherited = objectsIn(object.fragments).flatMap((fragment) => [...commonFields(fragment)]);
  return new Map([...inherited, ...Object.entries(object.fields)]);
});

export interface Union {
  /** The object that declares the branches. */
  owner: ObjectShape;
  branches: ObjectShape[];
}

/** Its own branches, and those of its fragments. */
export const unionsOf: (object: ObjectShape) => readonly Union[] = memoized((object) => {
  const own = object.branches?.length ? [{ owner: object, branches: objectsIn(object.branches) }] : [];
  return [...new Set([...objectsIn(object.fragments).flatMap(unionsOf), ...own])];
});

/** Each key that some value has, with the shapes that the branches give it. */
const possibleFields: (object: ObjectShape) => ReadonlyMap<string, readonly Shape[]> = memoized((object) =>
  shapesByKey(
    [...commonFields(object)].map(([key, { shape }]) => [key, [shape]]),
    unionsOf(object).flatMap(({ branches }) => branches),
  ),
);

/** The keys that some value of any of these has. */
export function possibleFieldsOf(shapes: readonly Shape[]): ReadonlyMap<string, readonly Shape[]> {
  const objects = objectsIn(shapes);
  return objects.length === 1 ? possibleFields(objects[0] as ObjectShape) : shapesByKey([], objects);
}

function shapesByKey(known: [string, Shape[]][], objects: readonly ObjectShape[]): Map<string, Shape[]> {
  const found = new Map(known);
  for (const [key, shapes] of objects.flatMap((object) => [...possibleFields(object)])) {
    found.set(key, [...new Set([...(found.get(key) ?? []), ...shapes])]);
  }
  return found;
}
