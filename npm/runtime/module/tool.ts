import type * as z from 'zod';
import { advertise } from './advertise.js';
import { checkArguments, checkResult } from './check.js';
import { assemble } from './json-schema.js';
import { once } from './lazy.js';
import type { Operation, ToolAnnotations, ToolConfig, ToolDefinition } from './types.js';

interface ToolSource {
  document: { operation: Operation };
  title: string;
  description?: string;
  annotations: ToolAnnotations;
  meta?: Record<string, unknown>;
  /** JSON Schemas whose `$ref`s are definitions. */
  input: () => unknown;
  output: () => unknown;
}

export function tool<Tool>({ document, title, description, annotations, meta, input, output }: ToolSource): Tool {
  const { toolName, variablesSchema, resultSchema } = document.operation;
  const inputJsonSchema = once(() => assemble(input()));
  const outputJsonSchema = once(() => assemble(output()));
  const config = once(
    (): ToolConfig => ({
      title,
      ...(description !== undefined && { description }),
      annotations,
      inputSchema: advertise((value) => checkArguments(variablesSchema, value), inputJsonSchema),
      outputSchema: advertise((value) => checkResult(resultSchema, value), outputJsonSchema),
      ...(meta && { _meta: meta }),
    }),
  );
  const definition: ToolDefinition = {
    name: toolName,
    document,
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
  return definition as Tool;
}
