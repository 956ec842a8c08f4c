// Where a command's schema comes from: a file or introspection.
import {
  buildSchema,
  GraphQLError,
  type GraphQLSchema,
  type IntrospectionQuery,
  isScalarType,
  isSpecifiedScalarType,
  printSchema,
} from 'graphql';
import { INTROSPECTION_LIMITS, readSchema, schemaFromIntrospection } from '../explore/introspection/index.js';
import { readEndpoint } from '../runtime/http/index.js';
import { isObject } from '../support/index.js';
import { isJsonObjectText, parseJson, readText } from './files.js';
import { readHeaders } from './headers.js';
import type { SchemaFlags } from './options.js';

export interface LoadedSchema {
  schema: GraphQLSchema;
  /** The file's text, if it is SDL. */
  sdl?: string;
}

/** Its errors do not quote the URL, which may hold a token. */
export function parseUrl(text: string): URL {
  return readEndpoint(
    text,
    (fault) => new TypeError(`The API's URL ${fault}.`),
    '--header-env and --schema-header-env',
  );
}

export function parseSource(argument: string): URL | string {
  return argument.includes('://') ? parseUrl(argument) : argument;
}

export async function loadSchema(source: URL | string, options: SchemaFlags): Promise<LoadedSchema> {
  return source instanceof URL ? { schema: await introspectUrl(source, options) } : readSchemaFile(source);
}

async function introspectUrl(url: URL, options: SchemaFlags): Promise<GraphQLSchema> {
  const schemaHeaders = readHeaders('--schema-header', options.schemaHeader, options.schemaHeaderEnv);
  return readSchema(url, { ...INTROSPECTION_LIMITS, schemaHeaders, httpClient: 'pool' }).catch((cause: Error) => {
    const hasOnlyApiHeaders = (options.header || options.headerEnv) && Object.keys(schemaHeaders).length === 0;
    if (!hasOnlyApiHeaders) throw cause;
    const hint = 'Introspection is not sent --header or --header-env. It takes --schema-header or --schema-header-env.';
    throw new Error(`${cause.message}\n${hint}`, { cause });
  });
}

async function readSchemaFile(file: string): Promise<LoadedSchema> {
  const text = await readText(file);
  const json = isJsonObjectText(text) ? (parseJson(text, file) as { data?: unknown; errors?: unknown }) : undefined;
  try {
    // Real schemas break the rules in harmless ways, such as by using directives that they do not declare.
    const loaded = json
      ? { schema: fromIntrospection(json.data ?? json, json.errors) }
      : { schema: buildSchema(text, { assumeValid: true }), sdl: text };
    const root = loaded.schema.getQueryType() ?? loaded.schema.getMutationType();
    if (!root) throw new Error('it has no Query type and no Mutation type.');
    return loaded;
  } catch (cause) {
    const [at] = (cause instanceof GraphQLError && cause.locations) || [];
    const place = at ? `${file}:${at.line}:${at.column}` : file;
    throw new Error(`${place} is not a GraphQL schema: ${(cause as Error).message}`, { cause });
  }
}

function fromIntrospection(data: Partial<IntrospectionQuery>, errors: unknown): GraphQLSchema {
  if (!data.__schema) throw new Error('JSON must be the result of introspection, with `__schema` in it.');
  return schemaFromIntrospection({ data: data as IntrospectionQuery, errors });
}

/** graphql 16 cannot print an object or a list as a custom scalar's default, so each goes through it as a marked text. */
export function printIntrospected(schema: GraphQLSchema): string {
  const literals: string[] = [];
  const marked = (value: unknown): unknown =>
    typeof value === 'object' ? `\0${literals.push(literalOf(value)) - 1}` : value;
  const scalars = Object.values(schema.getTypeMap()).filter(isScalarType);
  const own = new Map(scalars.filter((type) => !isSpecifiedScalarType(type)).map((type) => [type, type.serialize]));
  for (const type of own.keys()) type.serialize = marked;
  const printed = printSchema(schema);
  for (const [type, serialize] of own) type.serialize = serialize;
  return `${printed.replace(/"\\u0000(\d+)"/g, (text, index) => literals[index] ?? text)}\n`;
}

function literalOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literalOf).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, inner]) => `${key}: ${literalOf(inner)}`);
  return `{${fields.join(', ')}}`;
}
