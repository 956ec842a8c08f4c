// Applies what the engine chose to show of an input that is over its budget. crate/src/emit/catalog/cut.rs is its twin.
import { assemble, type Printed, pointerTo, printArguments, printInputType } from './json-schema.js';
import type { JsonSchema, NamedShape, Shape } from './types.js';

/** The longest description that is kept (-1 for any), and how many fields unless all are. */
type Extent = [description: number, fields?: number];

/** The root's extent, then the types that are shown. Any other type is an open value with its name. */
export type Cut = [root: Extent, ...types: (string | [name: string, ...Extent])[]];

const ROOT_NOTE =
  "Some parts are not shown. Where describe_input_type is offered, it shows any type by name, and these arguments by the tool's name.";

export function applyCut(variables: Shape, [rootExtent, ...types]: Cut): JsonSchema {
  const extents = new Map<string, Extent>();
  for (const type of types) {
    const [name, ...extent] = typeof type === 'string' ? ([type, -1] as const) : type;
    extents.set(name, extent as Extent);
  }

  const whole = printArguments(variables);
  const root = { ...trim(whole.schema, rootExtent, ROOT_NOTE), description: ROOT_NOTE };
  return assemble(showing(root, whole), (named) => {
    const { name } = named;
    const printed = printInputType(named);
    const extent = extents.get(name);
    const shown = extent ? trim(printed.schema, extent, `${name}, with more fields not shown`) : stub(name, printed);
    return showing(shown, printed);
  });
}

function stub(name: string, { schema: { type } }: Printed): JsonSchema {
  return { ...(type !== undefined && { type }), description: `${name}, not shown` };
}

function trim(schema: JsonSchema, [longest, count = Infinity]: Extent, partialNote: string): JsonSchema {
  const shorten = (whole: JsonSchema): JsonSchema => {
    const { description, ...rest } = whole;
    return longest >= 0 && typeof description === 'string' && description.length > longest ? rest : whole;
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
function showing(shown: JsonSchema, { references }: Printed): Printed {
  const byPointer = new Map([...references].map((definition) => [pointerTo(definition), definition]));
  const found = new Set<NamedShape>();
  JSON.stringify(shown, (key, value) => {
    const definition = key === '$ref' && byPointer.get(value);
    if (definition) found.add(definition);
    return value;
  });
  return { schema: shown, references: found };
}
