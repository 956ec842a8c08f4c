import type * as z from 'zod';
import { advertise } from './advertise.js';
import { checkArguments, checkResult } from './check.js';
import { inputJsonOf } from './declarations.js';
import { assemble, resolve, type SchemaWriter } from './json-schema.js';
import { once } from './lazy.js';
import type { Tool, ToolAnnotations, ToolConfig, ToolDefinition, TypedDocument } from './types.js';

interface ToolSource {
  title: string;
  description?: string;
  annotations: Omit<ToolAnnotations, 'title'> & { title?: string };
  meta?: Record<string, unknown>;
  output: SchemaWriter;
}

export function tool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  { title, description, annotations, meta, output }: ToolSource,
): Tool<TResult, TVariables> {
  const { toolName, variablesSchema, resultSchema } = document.operation;
  const inputJsonSchema = once(() => assemble(inputJsonOf(variablesSchema)));
  const outputJsonSchema = once(() => assemble(resolve(output)));
  const config = once(
    (): ToolConfig => ({
      title,
      ...(description !== undefined && { description }),
      annotations: { title, ...annotations },
      inputSchema: advertise((value) => checkArguments(variablesSchema, value), inputJsonSchema),
      outputSchema: advertise((value) => checkResult(resultSchema, value), outputJsonSchema),
      ...(meta && { _meta: meta }),
    }),
  );
  const definition: ToolDefinition = {
    name: toolName,
    document: document as TypedDocument,
    inputSchemaObject: variablesSchema as z.ZodObject,
    outputSchemaObject: resultSchema as z.ZodObject,
    get inputJsonSchema() {
      return inputJsonSchema();
    },
    get outputJsonSchema() {
      return outputJsonSchema();
    },
    get config() {
      return config();
    },
  };
  return definition as unknown as Tool<TResult, TVariables>;
}

/** The parameters are loosely typed, since comparing each tool with `ToolDefinition` is slow and cannot fail. */
export function tools(...definitions: object[]): readonly ToolDefinition[] {
  return definitions as ToolDefinition[];
}
