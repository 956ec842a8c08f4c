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
  annotations?: Partial<ToolAnnotations>;
  meta?: Record<string, unknown>;
  output: SchemaWriter;
}

export function readTool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  source: ToolSource,
): Tool<TResult, TVariables> {
  return tool(document, source, { readOnlyHint: true, destructiveHint: false });
}

export function writeTool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  source: ToolSource,
): Tool<TResult, TVariables> {
  return tool(document, source, { readOnlyHint: false, destructiveHint: true });
}

function tool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  { title, description, annotations, meta, output }: ToolSource,
  hints: Omit<ToolAnnotations, 'title'>,
): Tool<TResult, TVariables> {
  const { toolName, variablesSchema, resultSchema } = document.operation;
  const inputJsonSchema = once(() => assemble(inputJsonOf(variablesSchema)));
  const outputJsonSchema = once(() => assemble(resolve(output)));
  const config = once(
    (): ToolConfig => ({
      title,
      ...(description !== undefined && { description }),
      annotations: { title, ...hints, ...annotations },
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
