// The schemas of a tool written in TypeScript.
import * as z from 'zod/v4';
import type { JsonSchema } from '../../runtime/index.js';
import { isObject, jsonCopy } from '../../support/index.js';
import type { ObjectOrShape } from './options.js';

export function asObject(schema: ObjectOrShape): z.ZodObject {
  return schema instanceof z.ZodObject ? schema : z.object(schema);
}

export function asStrictObject(schema: ObjectOrShape): z.ZodObject {
  const object = asObject(schema);
  // A copy would lose the description and the other metadata.
  return object.def.catchall instanceof z.ZodNever ? object : object.strict();
}

/** With no `$schema`, MCP means 2020-12. */
export function jsonSchemaOf(schema: z.ZodObject, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return { ...withTopLevelInPlace(splitTypeLists(jsonCopy(json)) as JsonSchema), type: 'object' };
}

/**
 * Zod refers to a schema that recurs or has an id. Some clients send a bare `$ref` as text, and some model APIs refuse a
 * `type` beside one.
 */
function withTopLevelInPlace({ $defs = {}, ...given }: JsonSchema): JsonSchema {
  const definitions = $defs as Record<string, JsonSchema>;
  const nameIn = (reference: string): string =>
    reference.slice('#/$defs/'.length).replaceAll('~1', '/').replaceAll('~0', '~');

  function inPlace(schema: JsonSchema, followed: unknown[] = []): JsonSchema {
    const { $ref, ...own } = schema;
    const target = $ref === '#' ? given : typeof $ref === 'string' && definitions[nameIn($ref)];
    if (target && !followed.includes($ref)) return inPlace({ ...target, ...own }, [...followed, $ref]);
    return mapValues(schema, (value, keyword) =>
      /^(all|any|one)Of$/.test(keyword) ? (value as JsonSchema[]).map((option) => inPlace(option, followed)) : value,
    );
  }

  const root = inPlace(given);
  root.properties = mapValues((root.properties ?? {}) as JsonSchema, (property) => inPlace(property as JsonSchema));
  const used = new Set(referencesIn(root).map(nameIn));
  // A set's iterator also meets what is added on the way.
  for (const name of used) for (const inner of referencesIn(definitions[name])) used.add(nameIn(inner));
  const kept = Object.entries(definitions).filter(([name]) => used.has(name));
  return kept.length > 0 ? { ...root, $defs: Object.fromEntries(kept) } : root;
}

function referencesIn(schema: unknown): string[] {
  return Object.entries(typeof schema === 'object' ? (schema ?? {}) : {}).flatMap(([key, value]) =>
    key === '$ref' && typeof value === 'string' ? value : referencesIn(value),
  );
}

/** A gateway would trust such a header to equal its argument. An argument of that name has a schema for its value. */
export function refuseHeaderParameters(name: string, inputSchema: JsonSchema): void {
  if (!/[{,]"x-mcp-header":(?!\{)/.test(JSON.stringify(inputSchema))) return;
  throw new TypeError(
    `defineTool: ${name}: \`inputSchema\` has \`x-mcp-header\`, and the server does not check that such a header ` +
      'equals its argument. Remove it.',
  );
}

/** The keywords that hold a schema or a list of them, and those that hold schemas by name. Any other holds data. */
const NESTS = /^((all|any|one)Of|not|if|then|else|items|prefixItems|contains|additionalProperties|propertyNames)$/;
const NAMES = /^(properties|patternProperties|\$defs)$/;

/** Zod writes a nullable string with a list of types, which some clients refuse. */
function splitTypeLists(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(splitTypeLists);
  if (!isObject(schema)) return schema;
  const split = mapValues(schema, (value, keyword) => {
    if (NAMES.test(keyword) && isObject(value)) return mapValues(value, splitTypeLists);
    return NESTS.test(keyword) ? splitTypeLists(value) : value;
  });
  const { type: types, ...rest } = split;
  return Array.isArray(types) && !rest.anyOf ? { anyOf: types.map((type) => ({ type })), ...rest } : split;
}

function mapValues(object: JsonSchema, change: (value: unknown, key: string) => unknown): JsonSchema {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}
