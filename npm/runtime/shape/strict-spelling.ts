// The `openai-strict` spelling, in which every object is closed and every key is required. So null stands for an omitted
// key, and `{ "__json": TEXT }` for a real null, an open value or the fields that are not shown. Behind the door that
// reads it, arguments are plain. crate/src/emit/catalog/openai_strict.rs writes the schemas of generated tools in it.
import { isObject, parseJson } from '../../support/index.js';
import { readArguments } from './read-arguments.js';
import type { JsonSchema, Problem, ReadArguments, Shape, Variables } from './types.js';

const JSON_KEY = '__json';

export const STRICT_ADVICE =
  'send null for an argument that you have no value for, which leaves it out, and {"__json":"null"} only to clear a value';

const PLAIN = Symbol.for('graphql-codegen-mcp.plain');

/** Marks arguments that are plain already. Decoding them would take a real null for an omitted key. */
export function asPlain({ isInputStrict }: { isInputStrict: boolean }, args: Variables): Variables {
  return isInputStrict && isObject(args) ? { ...args, [PLAIN]: true } : args;
}

/** As `readArguments`, with respelling. */
export function readStrictArguments(shape: Shape, args: Variables): ReadArguments {
  return readArguments(shape, args, { respell: true, decode: PLAIN in Object(args) ? undefined : decodeStrict });
}

/** For the flat schemas of the server's own tools, which take null for any optional key, and an open object as text. */
export function inStrictSpelling<Schema extends JsonSchema>(schema: Schema): Schema {
  const { properties = {}, required = [] } = schema as { properties?: Record<string, JsonSchema>; required?: string[] };
  function respelt(key: string, { description, ...rest }: JsonSchema): JsonSchema {
    if (rest.additionalProperties)
      return { type: 'string', description: `${description}, as the JSON text of an object` };
    if (required.includes(key)) return { ...rest, description };
    return { anyOf: [rest, { type: 'null' }], description: `${description} Give null to leave it out.` };
  }
  const entries = Object.entries(properties).map(([key, property]) => [key, respelt(key, property)]);
  return { ...schema, properties: Object.fromEntries(entries), required: Object.keys(properties) };
}

/** For a value whose size is known to be within the limits. */
function decodeStrict(value: unknown, path: PropertyKey[], problems: Problem[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => decodeStrict(item, [...path, index], problems));
  if (!isObject(value)) return value;

  const given = Object.entries(value).filter(([key, inner]) => inner !== null && key !== JSON_KEY);
  const fields = Object.fromEntries(given.map(([key, inner]) => [key, decodeStrict(inner, [...path, key], problems)]));
  const text = value[JSON_KEY];
  if (text === undefined || text === null) return fields;

  const refuse = (message: string): undefined => void problems.push({ path: [...path, JSON_KEY], message });
  const parsed = typeof text === 'string' ? parseJson(text) : undefined;
  if (parsed === undefined) return refuse('expected a string that holds valid JSON');
  if (given.length === 0) return parsed;
  if (!isObject(parsed)) return refuse('expected a JSON object, since it stands beside other keys');
  const repeated = given.find(([key]) => Object.hasOwn(parsed, key));
  return repeated ? refuse(`"${repeated[0]}" is given both here and beside it`) : { ...fields, ...parsed };
}
