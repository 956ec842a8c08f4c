import { buildSchema, type GraphQLSchema, isSchema } from 'graphql';
import {
  type Api,
  describeRootFields,
  type ListedField,
  listRootFields,
  runTimeHost,
} from '../../engine/root-fields.js';
import type { JsonSchema } from '../../runtime/index.js';
import { checkKeys, isListOfNames, type OptionKeys, once, pickOptions } from '../../runtime/support/index.js';
import { INTROSPECT_KEYS, type IntrospectOptions, introspect } from '../introspect.js';
import { createProjections } from './projections.js';
import { createShapeParser } from './shapes.js';
import { type Descriptions, type RootFieldTool, rootFieldTool } from './tool.js';

export type { RootField, RootFieldTool } from './tool.js';

export interface ToolsFromSchemaOptions {
  /** Patterns with `*` for a tool's name, its field's name, `Query.field` or `Mutation.field`. Default: every field. */
  include?: readonly string[] | undefined;
  /** Patterns as in `include`, over which they win. */
  exclude?: readonly string[] | undefined;
  /** For each custom scalar a JSON Schema, `{ input, output }` with one for each direction, or false to hide it. */
  scalarSchemas?: Record<string, JsonSchema | false> | undefined;
  /** The most bytes of one tool's input schema, or false for no limit. Default: 4600. */
  inputSchemaBudget?: number | false | undefined;
  clientProfile?: 'default' | 'openai-strict' | 'gemini' | undefined;
  /** Gets each notice, such as that subscriptions are skipped. Default: writes it to stderr. */
  onNotice?: ((notice: string) => void) | undefined;
}

export interface ToolsFromUrlOptions extends ToolsFromSchemaOptions, IntrospectOptions {}

const SCHEMA_KEYS: OptionKeys<ToolsFromSchemaOptions> = {
  include: true,
  exclude: true,
  scalarSchemas: true,
  inputSchemaBudget: true,
  clientProfile: true,
  onNotice: true,
};

/** A tool for each root field of a schema, or of its SDL. The runtime denies the mutations until it allows them. */
export function toolsFromSchema(schema: GraphQLSchema | string, options: ToolsFromSchemaOptions = {}): RootFieldTool[] {
  const ofIntrospection = { keys: INTROSPECT_KEYS, advice: 'is for introspection, which only toolsFromUrl does.' };
  checkKeys('toolsFromSchema', options, SCHEMA_KEYS, [ofIntrospection]);
  const { include, exclude, scalarSchemas, inputSchemaBudget, clientProfile, onNotice = console.error } = options;
  for (const [option, patterns = []] of Object.entries({ include, exclude })) {
    if (!isListOfNames(patterns)) throw new TypeError(`\`${option}\` must be a list of patterns, such as ['search*'].`);
  }
  const api: Api = {
    schema: readSchema(schema),
    config: { scalarSchemas, inputSchemaBudget, clientProfile },
    host: runTimeHost,
  };

  const told = new Set<string>();
  function telling<T>({ value, notices }: { value: T; notices: string[] }): T {
    for (const notice of notices.filter((it) => !told.has(it))) {
      told.add(notice);
      onNotice(notice);
    }
    return value;
  }

  const fields = telling(listRootFields(api, { include, exclude }));
  // Mutations are described apart, since they are most of a schema and most servers deny them all.
  function describing(type: ListedField['operationType']): () => Descriptions {
    const own = fields.filter(({ operationType }) => operationType === type);
    return once(() => {
      const { tools, named } = telling(describeRootFields(api, own));
      return { tools, parse: createShapeParser(named) };
    });
  }
  const descriptions = { query: describing('query'), mutation: describing('mutation') };
  // A fault in the options should show now, and not when a client first lists the tools.
  if (fields[0]) descriptions[fields[0].operationType]();

  const shared = { project: createProjections(api), isStrict: clientProfile === 'openai-strict' };
  return fields.map((field) => rootFieldTool(field, { ...shared, descriptions: descriptions[field.operationType] }));
}

/** `toolsFromSchema` of the schema that introspection gives. */
export async function toolsFromUrl(url: string | URL, options: ToolsFromUrlOptions = {}): Promise<RootFieldTool[]> {
  checkKeys('toolsFromUrl', options, { ...SCHEMA_KEYS, ...INTROSPECT_KEYS });
  const schema = await introspect(url, pickOptions<IntrospectOptions>(options, INTROSPECT_KEYS));
  return toolsFromSchema(schema, pickOptions<ToolsFromSchemaOptions>(options, SCHEMA_KEYS));
}

function readSchema(schema: GraphQLSchema | string): GraphQLSchema {
  // A published schema often uses directives that it does not declare.
  if (typeof schema === 'string') return buildSchema(schema, { assumeValidSDL: true });
  if (isSchema(schema)) return schema;
  throw new TypeError('toolsFromSchema takes a GraphQLSchema or the text of a schema. For a URL, use toolsFromUrl.');
}
