import { buildSchema, type GraphQLSchema, isSchema } from 'graphql';
import * as z from 'zod/v4';
import {
  type Api,
  describeRootFields,
  type ListedField,
  listRootFields,
  lookUnderRootField,
  runTimeHost,
  startersOfRootFields,
} from '../../engine/root-fields.js';
import { operationReader, sourceOf } from '../../manifest/index.js';
import type { JsonSchema } from '../../runtime/index.js';
import {
  byteLimit,
  callback,
  checked,
  isObject,
  once,
  optionsObject,
  parseOptions,
  textList,
  withoutEffect,
} from '../../support/index.js';
import { type IntrospectOptions, introspectOptions, parseUrl, readSchema } from '../introspection/index.js';
import { originOf } from './origin.js';
import { createProjections } from './projections.js';
import { type Described, type Look, type RootFieldTool, rootFieldTool } from './tool.js';

export type { RootField, RootFieldTool } from './tool.js';

function schemaOptions() {
  const patterns = textList("a list of patterns, such as ['search*']").optional();
  return optionsObject({
    /** Patterns with `*` for a tool's name, its field's name, `Query.field` or `Mutation.field`. Default: every field. */
    include: patterns,
    /** Patterns as in `include`, over which they win. */
    exclude: patterns,
    /** For each custom scalar a JSON Schema, `{ input, output }` with one for each direction, 'file' for an upload, or false to hide it. */
    scalarSchemas: checked<Record<string, JsonSchema | 'file' | false>>('an object', isObject).optional(),
    /** The most bytes of one tool's input schema, or false for no limit. Default: 4600. */
    inputSchemaBudget: byteLimit().optional(),
    clientProfile: z.literal(['default', 'openai-strict', 'gemini']).optional(),
    /** Gets each notice, such as that subscriptions are skipped. Default: writes it to stderr. */
    onNotice: callback<(notice: string) => void>().optional(),
  });
}

export interface ToolsFromSchemaOptions extends z.input<ReturnType<typeof schemaOptions>> {}

export interface ToolsFromUrlOptions extends ToolsFromSchemaOptions, IntrospectOptions {}

/** A tool for each root field of a schema, or of its SDL. The runtime denies the mutations until it allows them. */
export function toolsFromSchema(schema: GraphQLSchema | string, options: ToolsFromSchemaOptions = {}): RootFieldTool[] {
  const ofUrl = withoutEffect(introspectOptions().shape, 'is for introspection, which only toolsFromUrl does');
  const settings = parseOptions('toolsFromSchema', optionsObject(schemaOptions().shape, ofUrl), options);
  return rootFieldTools(asSchema(schema), settings);
}

/** `toolsFromSchema` of the schema that introspection gives. */
export async function toolsFromUrl(url: string | URL, options: ToolsFromUrlOptions = {}): Promise<RootFieldTool[]> {
  const both = optionsObject({ ...schemaOptions().shape, ...introspectOptions().shape });
  const settings = parseOptions('toolsFromUrl', both, options);
  return rootFieldTools(await readSchema(parseUrl(url), settings), settings);
}

function rootFieldTools(schema: GraphQLSchema, settings: z.output<ReturnType<typeof schemaOptions>>): RootFieldTool[] {
  const { include, exclude, scalarSchemas, inputSchemaBudget, clientProfile, onNotice = console.error } = settings;
  const api: Api = { schema, config: { scalarSchemas, inputSchemaBudget, clientProfile }, host: runTimeHost };

  const told = new Set<string>();
  function telling<T>({ value, notices }: { value: T; notices: string[] }): T {
    for (const notice of notices.filter((text) => !told.has(text))) {
      told.add(notice);
      onNotice(notice);
    }
    return value;
  }

  const { fields, skipped } = telling(listRootFields(api, { include, exclude }));
  // Mutations are described apart, since they are most of a schema and most servers deny them all.
  function describing(type: ListedField['operationType']): () => Map<string, Described> {
    const own = fields.filter(({ operationType }) => operationType === type);
    return once(() => {
      const manifest = telling(describeRootFields(api, own));
      const readOperation = operationReader(manifest);
      const all = manifest.tools.map((data) => ({ source: sourceOf(data), operation: readOperation(data.operation) }));
      return new Map(all.map((described) => [described.operation.toolName, described]));
    });
  }
  const descriptions = { query: describing('query'), mutation: describing('mutation') };
  // A fault in the options should show now, and not when a client first lists the tools.
  if (fields[0]) descriptions[fields[0].operationType]();

  const project = createProjections(api);
  const origin = originOf(fields, skipped);
  const starters = once(() => startersOfRootFields(api, fields));
  return fields.map((field, index) => {
    const described = () => descriptions[field.operationType]().get(field.toolName) as Described;
    const look: Look = (steps, scopes) => lookUnderRootField(api, field, steps, scopes);
    const starter = (): string => starters()[index] as string;
    const tool = rootFieldTool(field, described, starter, project, look, clientProfile === 'openai-strict');
    return Object.assign(tool, { origin });
  });
}

function asSchema(schema: GraphQLSchema | string): GraphQLSchema {
  // A published schema often uses directives that it does not declare.
  if (typeof schema === 'string') return buildSchema(schema, { assumeValidSDL: true });
  if (isSchema(schema)) return schema;
  throw new TypeError('toolsFromSchema takes a GraphQLSchema or the text of a schema. For a URL, use toolsFromUrl.');
}
