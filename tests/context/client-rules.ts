// What each client's documents say that it takes. Each function lists the rules that a tool breaks.
import type { JsonSchema } from '../support/json-schema.js';

interface Advertised {
  name: string;
  inputJsonSchema: JsonSchema;
}

function children(schema: JsonSchema): JsonSchema[] {
  const { properties = {}, items, anyOf = [] } = schema;
  return [...Object.values(properties), ...(items ? [items as JsonSchema] : []), ...(anyOf as JsonSchema[])];
}

function everySchema(schema: JsonSchema): JsonSchema[] {
  return [schema, ...[...children(schema), ...Object.values(schema.$defs ?? {})].flatMap(everySchema)];
}

export function follow(schema: JsonSchema, root: JsonSchema): JsonSchema {
  return typeof schema.$ref === 'string' ? (root.$defs?.[schema.$ref.replace('#/$defs/', '')] as JsonSchema) : schema;
}

/** How many levels of objects there are, counting each type where it is first met. */
function objectLevels(root: JsonSchema): number {
  const objectsIn = (schema: JsonSchema): JsonSchema[] =>
    children(schema)
      .map((child) => follow(child, root))
      .flatMap((child) => (child.type === 'object' ? [child] : objectsIn(child)));
  const levels = new Map([[root, 1]]);
  for (const [schema, level] of levels) {
    for (const inner of objectsIn(schema)) if (!levels.has(inner)) levels.set(inner, level + 1);
  }
  return Math.max(...levels.values());
}

const broken = (rules: Record<string, boolean>) => Object.keys(rules).filter((rule) => !rules[rule]);

const usesOnly = (schemas: JsonSchema[], keywords: string) =>
  schemas.every((schema) => Object.keys(schema).every((keyword) => keywords.split(' ').includes(keyword)));

export function openAiStrictFaults({ name, inputJsonSchema: root }: Advertised): string[] {
  const all = everySchema(root);
  const objects = all.filter(({ type }) => type === 'object');
  const keys = objects.flatMap(({ properties }) => Object.keys(properties ?? {}));
  const enums = all.map((schema) => (schema.enum ?? []) as unknown[]);
  return broken({
    'the name fits': /^[\w-]{1,64}$/.test(name),
    'the root is a plain object': root.type === 'object' && !root.anyOf,
    'objects are closed': objects.every(({ additionalProperties }) => additionalProperties === false),
    'every key is required': objects.every((it) => String(it.required) === String(Object.keys(it.properties ?? {}))),
    'every schema has a type': all.every((it) => it.type || it.anyOf || it.$ref),
    'lists have items': all.every((it) => it.type !== 'array' || it.items),
    'references stand alone': all.every((it) => !it.$ref || Object.keys(it).length === 1),
    'no argument is a bare reference': Object.values(root.properties ?? {}).every((it) => !it.$ref),
    'references resolve': all.every((it) => !it.$ref || (follow(it, root) ?? it) !== it),
    'keywords are supported': usesOnly(
      all,
      'type description enum const anyOf $ref $defs properties required additionalProperties items pattern format ' +
        'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf maxItems',
    ),
    'at most 10 levels': objectLevels(root) <= 10,
    'at most 5,000 properties': keys.length <= 5000,
    'at most 1,000 enum values': enums.flat().length <= 1000,
  });
}

export function geminiFaults({ name, inputJsonSchema: root }: Advertised): string[] {
  const all = everySchema(root);
  return broken({
    'the name fits': /^[A-Za-z_][\w.:-]{0,127}$/.test(name),
    'the root is an object': root.type === 'object',
    'no definitions or references': all.every((it) => !it.$defs && !it.$ref),
    'no lists of types': all.every(({ type }) => !Array.isArray(type)),
    'lists have items': all.every(({ type, items }) => type !== 'array' || items),
    'nothing is beside anyOf': all.every((schema) => !schema.anyOf || Object.keys(schema).length === 1),
    'every schema has a type, or options that do': all.every(({ type, anyOf }) => type || anyOf),
    'null is no type': all.every(({ type }) => type !== 'null'),
    'enums are of strings': all.every((schema) => !schema.enum || schema.type === 'string'),
  });
}

/** In Gemini's dialect `nullable` also lets null past an enum. */
export function asGeminiReads(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.nullable === true && Array.isArray(node.enum) ? { ...node, enum: [...node.enum, null] } : node,
  );
}

export const FAULTS_BY_PROFILE = {
  default: (): string[] => [],
  'openai-strict': openAiStrictFaults,
  gemini: geminiFaults,
};

export const PROFILES = Object.keys(FAULTS_BY_PROFILE) as (keyof typeof FAULTS_BY_PROFILE)[];

export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
