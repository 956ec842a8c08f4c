// The walks that find a result's `@private` fields, and take them out of its shape.
import { isObject, memoized } from '../../support/index.js';
import { objectIn, possibleFieldsOf } from './objects.js';
import type { Field, NamedShape, Shape } from './types.js';

/** By key: `true` for a private field, or the private fields inside it. */
export type PrivateKeys = ReadonlyMap<string, true | PrivateKeys>;

/** A key that one fragment or branch marks is private in all of them, since data does not always say which it is of. */
export const privateKeys: (shape: Shape) => PrivateKeys | undefined = /* @__PURE__ */ memoized((shape) => {
  const { fields = {}, fragments = [], branches = [] } = objectIn(shape) ?? {};
  const found = [...fragments, ...branches].flatMap((part) => [...(privateKeys(part) ?? [])]);
  for (const [key, field] of Object.entries<Field>(fields)) {
    const inner = field.isPrivate ?? privateKeys(field.shape);
    if (inner) found.push([key, inner]);
  }
  return found.length > 0 ? merged(found) : undefined;
});

function merged(entries: [string, true | PrivateKeys][]): PrivateKeys {
  const keys = new Map<string, true | PrivateKeys>();
  for (const [key, inner] of entries) {
    const known = keys.get(key) ?? inner;
    keys.set(key, known === true || inner === true || (known === inner ? inner : merged([...known, ...inner])));
  }
  return keys;
}

/** Code can still read each private field by its name, but no copy of the data has it, and nor has its JSON. */
export function unlistPrivate(keys: PrivateKeys, value: unknown): void {
  if (Array.isArray(value)) for (const item of value) unlistPrivate(keys, item);
  if (!isObject(value)) return;
  for (const [key, below] of keys) {
    if (!Object.hasOwn(value, key)) continue;
    if (below === true) Object.defineProperty(value, key, { enumerable: false });
    else unlistPrivate(below, value[key]);
  }
}

/** The result as a model knows it. With no private field, it is the same shape. */
export const publicShape: (shape: Shape) => Shape = /* @__PURE__ */ memoized((shape) => {
  const keys = privateKeys(shape);
  if (!keys || shape.kind !== 'named') return omit(shape, keys);
  const inner = omit(shape.resolve(), keys);
  return { ...shape, resolve: () => inner };
});

/** Without the fields at these keys. */
export function omit(shape: Shape, keys: PrivateKeys | undefined): Shape {
  if (!keys || !hasAny([shape], keys)) return shape;
  switch (shape.kind) {
    case 'list':
      return { ...shape, item: omit(shape.item, keys) };
    case 'nullable':
    case 'knownMembers':
      return { ...shape, inner: omit(shape.inner, keys) };
    case 'named': {
      // A fragment keeps its name, unless this place hides more of it than it does itself.
      const named = publicShape(shape) as NamedShape;
      return hasAny([named], keys) ? omit(named.resolve(), keys) : named;
    }
    case 'object': {
      const fields = Object.entries(shape.fields).flatMap(([key, field]) => {
        const below = keys.get(key);
        return below === true ? [] : [[key, { ...field, shape: omit(field.shape, below) }]];
      });
      const [fragments, branches] = [shape.fragments, shape.branches].map((all) => all?.map((one) => omit(one, keys)));
      const { discriminator } = shape;
      return {
        kind: 'object',
        fields: Object.fromEntries(fields),
        ...(fragments && { fragments }),
        ...(branches && { branches }),
        ...(discriminator && !keys.has(discriminator) && { discriminator }),
      };
    }
    default:
      return shape;
  }
}

function hasAny(shapes: readonly Shape[], keys: PrivateKeys): boolean {
  const fields = possibleFieldsOf(shapes);
  return [...keys].some(([key, below]) => fields.has(key) && (below === true || hasAny(fields.get(key) ?? [], below)));
}
