// Guesses at values of a JSON Schema. Ajv, not this, says which of them are valid.

// biome-ignore lint/suspicious/noExplicitAny: any keyword may be read
type Schema = Record<string, any>;

/** A whole number from 0 up to, and without, `count`. */
export type Random = (count: number) => number;

const MAX_DEPTH = 6;
const LEAVES: Record<string, unknown[]> = {
  null: [null],
  boolean: [true, false],
  string: ['', 'a', 'long', 'RED', 'Cat', 'Dog', 'Fox'],
  integer: [0, 1, 2, 101],
  number: [0, 0.5, 2, 2 ** 40],
};
const ANYTHING = [...Object.values(LEAVES).flat(), [], ['a'], {}, { a: 'a' }, { b: 1 }];

export function guessValue(root: Schema, random: Random): unknown {
  const pick = <T>(options: T[]) => options[random(options.length)] as T;
  const resolve = (pointer: string) =>
    pointer
      .split('/')
      .slice(1)
      .reduce((schema, key) => schema[key], root);

  /** The schemas that all hold of a value, with one option of each `anyOf`. */
  function flatten(schema: Schema): Schema[] {
    const more = [schema.$ref && resolve(schema.$ref), schema.anyOf && pick(schema.anyOf), ...(schema.allOf ?? [])];
    return [schema, ...more.filter(Boolean).flatMap(flatten)];
  }

  function guess(schemas: Schema[], depth: number): unknown {
    const parts = schemas.flatMap(flatten);
    const all = (keyword: string) => parts.flatMap((part) => (keyword in part ? part[keyword] : []));
    const listed = [...all('const'), ...all('enum')];
    if (listed.length > 0) return pick(listed);
    const type = pick(all('type'));
    if (type === 'array') {
      const items = Array.from({ length: depth < MAX_DEPTH ? random(3) : 0 }, () => all('items'));
      return [...all('prefixItems').map((item) => [item]), ...items].map((item) => guess(item, depth + 1));
    }
    if (type !== 'object') return pick(LEAVES[type] ?? ANYTHING);

    const keys = new Set<string>(all('properties').flatMap(Object.keys));
    if (all('additionalProperties').some(Boolean)) keys.add(pick(['a', 'b']));
    const isGiven = (key: string) => all('required').includes(key) || (depth < MAX_DEPTH && random(2) === 0);
    const schemasOf = (key: string) => {
      const own = all('properties').flatMap((properties) => properties[key] ?? []);
      return own.length > 0 ? own : all('additionalProperties').filter(Boolean);
    };
    return Object.fromEntries([...keys].filter(isGiven).map((key) => [key, guess(schemasOf(key), depth + 1)]));
  }

  return guess([root], 0);
}
