// The root-field tools, and the policy for them, that the shared options ask for.
import type { GraphQLSchema } from 'graphql';
import { toolsFromSchema } from '../explore/index.js';
import type { MutationPolicy, ToolDefinition } from '../runtime/index.js';
import { isObject } from '../support/index.js';
import { isJsonObjectText, parseJson, readText } from './files.js';
import type { SharedOptions } from './options.js';

export type ScalarSchemas = Record<string, Record<string, unknown> | false>;

export async function readScalarSchemas({ scalarSchemas: given = '{}' }: SharedOptions): Promise<ScalarSchemas> {
  const json = isJsonObjectText(given) ? parseJson(given, '--scalar-schemas') : parseJson(await readText(given), given);
  if (isObject(json) && Object.values(json).every(isScalarSchema)) return json as ScalarSchemas;
  throw new Error('--scalar-schemas takes a JSON Schema for each scalar, such as {"Date":{"type":"string"}}.');
}

/** Text is refused, since codegen would run it as a Zod expression. */
function isScalarSchema(value: unknown): boolean {
  return value === false || (isObject(value) && typeof value.input !== 'string' && typeof value.output !== 'string');
}

export function rootTools(schema: GraphQLSchema, options: SharedOptions, scalarSchemas: ScalarSchemas) {
  return toolsFromSchema(schema, { include: options.include, exclude: options.exclude, scalarSchemas });
}

export function isMutation(tool: ToolDefinition): boolean {
  return tool.document.operation.type === 'mutation';
}

/** `known` are the names that may be allowed. */
export function mutationPolicy({ allowAllMutations, allowMutation }: SharedOptions, known: string[]): MutationPolicy {
  if (allowAllMutations) return 'allow';
  const unknown = allowMutation?.find((name) => !known.includes(name));
  if (unknown === undefined) return allowMutation ?? 'deny';
  const letters = (name: string): string => name.replaceAll('_', '').toLowerCase();
  const near = known.find((name) => letters(name).startsWith(letters(unknown)));
  const hint = near ? `Did you mean ${near}?` : "It takes a tool's name, and that tool must be included.";
  throw new Error(`--allow-mutation names "${unknown}", but there is no such mutation. ${hint}`);
}
