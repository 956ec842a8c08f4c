import type { TypedDocument } from '../operation/index.js';
import { schemasOf } from './documents.js';
import { operationTool, type ToolSource } from './operation-tool.js';
import type { Tool, ToolDefinition } from './types.js';

export function tool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  source: ToolSource,
): Tool<TResult, TVariables> {
  const callable = operationTool(document.operation, () => source);
  const zod = schemasOf(document);
  const parts = { document, inputSchemaObject: zod.variables, outputSchemaObject: zod.result };
  return Object.assign(callable, parts) as unknown as Tool<TResult, TVariables>;
}

/** The tools are loosely typed, since comparing each with `ToolDefinition` is slow and cannot fail. */
export function toolList(...definitions: object[]): readonly ToolDefinition[] {
  return definitions as ToolDefinition[];
}
