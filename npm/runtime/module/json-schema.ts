// Assembles a tool's JSON Schema from the definitions that the engine wrote. Nothing is decided here.
import { once } from './lazy.js';
import type { JsonSchema } from './types.js';

interface Resolved {
  schema: JsonSchema;
  references: Set<Definition>;
}

/** An entry of `$defs`. In a generated schema it stands as the value of a `$ref`. */
export class Definition {
  readonly key: string;
  readonly resolved: () => Resolved;

  constructor(key: string, write: () => unknown) {
    this.key = key;
    this.resolved = once(() => resolve(write()));
  }
}

/** `write` is typed as giving nothing, so that the compiler need not follow the cycles between definitions. */
export function define(key: string, write: () => void): Definition {
  return new Definition(key, write);
}

export function assemble(root: unknown): JsonSchema {
  const { schema, references } = resolve(root);
  const entries: [string, JsonSchema][] = [];
  // A set's iterator also meets what is added on the way.
  for (const definition of references) {
    const resolved = definition.resolved();
    entries.push([definition.key, resolved.schema]);
    for (const reference of resolved.references) references.add(reference);
  }
  return entries.length > 0 ? { ...schema, $defs: Object.fromEntries(entries) } : schema;
}

/** Turns the definitions in a freshly written schema into pointers, in place. */
function resolve(schema: unknown): Resolved {
  const references = new Set<Definition>();
  const visit = (node: JsonSchema): void => {
    for (const key of Object.keys(node)) {
      const value = node[key];
      if (value instanceof Definition) {
        references.add(value);
        node[key] = `#/$defs/${value.key}`;
      } else if (typeof value === 'object' && value !== null) {
        visit(value as JsonSchema);
      }
    }
  };
  visit(schema as JsonSchema);
  return { schema: schema as JsonSchema, references };
}
