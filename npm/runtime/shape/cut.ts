// Applies what the engine chose to show of an input that is over its budget. crate/src/emit/catalog/cut.rs is its twin.
import { memoized, once } from '../../support/index.js';
import { resolved } from './objects.js';
import type { InputShape, NamedShape, Shape } from './types.js';

/** The longest description that is kept (-1 for any), and how many fields unless all are. */
type Extent = [description?: number, fields?: number];

/** The root's extent, then the types that are shown. Any other type is an open value with its name. */
export type Cut = [root: Extent, ...types: (string | [name: string, ...Extent])[]];

const ROOT_NOTE =
  'Some parts are not shown, and are accepted all the same. The error for an unknown key lists the valid ones.';

/** The shape to print. It judges no value. */
export function applyCut(variables: Shape, [rootExtent, ...types]: Cut): Shape {
  const extents = new Map(types.map((type) => [type].flat()).map(([name, ...extent]) => [name, extent as Extent]));
  const cutNamed = memoized((named: NamedShape): Shape => ({ ...named, resolve: once(() => shown(named)) }));

  function cut(shape: Shape): Shape {
    if (shape.kind === 'list') return { ...shape, item: cut(shape.item) };
    if (shape.kind === 'nullable') return { ...shape, inner: cut(shape.inner) };
    return shape.kind === 'named' ? cutNamed(shape) : shape;
  }

  function shown(named: NamedShape): Shape {
    const [shape, extent] = [resolved(named), extents.get(named.name)];
    const type = shape.kind === 'scalar' ? shape.json.type : shape.kind === 'enum' ? 'string' : 'object';
    if (!extent)
      return { kind: 'scalar', json: { ...(type !== undefined && { type }), description: `${named.name}, not shown` } };
    if (shape.kind === 'input') return trim(shape, extent, `${named.name}, with more fields not shown`);
    return shape.kind === 'scalar' ? { ...shape, json: shorten(shape.json, extent) } : shorten(shape, extent);
  }

  function trim(input: InputShape, extent: Extent, partialNote: string): InputShape {
    const all = Object.entries(input.fields).sort(([, a], [, b]) => Number(!b.optional) - Number(!a.optional));
    const kept = all.slice(0, extent[1]);
    const fields = kept.map(([key, field]) => [key, { ...shorten(field, extent), shape: cut(field.shape) }]);
    const trimmed = { ...shorten(input, extent), fields: Object.fromEntries(fields) };
    return kept.length === all.length ? trimmed : { ...trimmed, isOpen: true, description: partialNote };
  }

  return { ...trim(resolved(variables) as InputShape, rootExtent, ROOT_NOTE), description: ROOT_NOTE };
}

function shorten<Described extends object>(whole: Described, [longest = -1]: Extent): Described {
  const { description, ...rest } = whole as { description?: string };
  return longest >= 0 && description && description.length > longest ? (rest as Described) : whole;
}
