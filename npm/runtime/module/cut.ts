// Applies what the engine chose to show of an input that is over its budget. crate/src/emit/catalog/cut.rs is its twin.
import { assemble, Definition, type Resolved } from './json-schema.js';
import type { JsonSchema } from './types.js';

/** The longest description that is kept (-1 for any), and how many fields unless all are. */
type Extent = [description: number, fields?: number];

/** The root's extent, then the types that are shown. Any other type is an open value with its name. */
export type Cut = [root: Extent, ...types: (Definition | [Definition, ...Extent])[]];

const ROOT_NOTE =
  "Some parts are not shown. Where describe_input_type is offered, it shows any type by name, and these arguments by the tool's name.";

export function applyCut(whole: Resolved, [rootExtent, ...types]: Cut): JsonSchema {
  const extents = new Map<Definition, Extent>();
  for (const type of types) {
    const [definition, ...extent] = type instanceof Definition ? ([type, -1] as const) : type;
    extents.set(definition, extent as Extent);
  }

  const root = { ...trim(whole.schema, rootExtent, ROOT_NOTE), description: ROOT_NOTE };
  return assemble(showing(root, whole), (definition) => {
    const { key } = definition;
    const resolved = definition.resolved();
    const extent = extents.get(definition);
    const shown = extent ? trim(resolved.schema, extent, `${key}, with more fields not shown`) : stub(key, resolved);
    return showing(shown, resolved);
  });
}

function stub(key: string, { schema: { type } }: Resolved): JsonSchema {
  return { ...(type !== undefined && { type }), description: `${key}, not shown` };
}

function trim(schema: JsonSchema, [longest, count = Infinity]: Extent, partialNote: string): JsonSchema {
  const shorten = (it: JsonSchema): JsonSchema => {
    const { description, ...rest } = it;
    return longest >= 0 && typeof description === 'string' && description.length > longest ? rest : it;
  };
  const required = new Set(schema.required as string[] | undefined);
  const fields = Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>);
  if (fields.length === 0) return shorten(schema);

  const kept = fields.sort(([a], [b]) => Number(required.has(b)) - Number(required.has(a))).slice(0, count);
  const properties = Object.fromEntries(kept.map(([key, property]) => [key, shorten(property)]));
  const trimmed: JsonSchema = { ...shorten(schema), properties };
  if (kept.length === fields.length) return trimmed;

  const { additionalProperties: _closed, required: _required, ...open } = trimmed;
  const stillRequired = kept.map(([key]) => key).filter((key) => required.has(key));
  return { ...open, ...(stillRequired.length > 0 && { required: stillRequired }), description: partialNote };
}

/** The shown part of a schema, with the definitions that it still points to, in the order that it does. */
function showing(shown: JsonSchema, { references }: Resolved): Resolved {
  const byPointer = new Map([...references].map((definition) => [definition.pointer, definition]));
  const found = new Set<Definition>();
  JSON.stringify(shown, (key, value) => {
    const definition = key === '$ref' && byPointer.get(value);
    if (definition) found.add(definition);
    return value;
  });
  return { schema: shown, references: found };
}
