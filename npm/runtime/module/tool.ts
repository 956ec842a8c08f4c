import type { ToolAnnotations } from '../call/index.js';
import { createTool, operationAction } from '../call/index.js';
import type { TypedDocument } from '../operation/index.js';
import {
  applyCut,
  type Cut,
  inputJsonSchema,
  type JsonSchema,
  outputJsonSchema,
  readAnswer,
  readArguments,
} from '../shape/index.js';
import { schemasOf } from './documents.js';
import { type ProjectionSource, withProjection } from './projection.js';
import type { Tool, ToolDefinition } from './types.js';

interface ToolSource {
  title: string;
  description?: string;
  /** What the schema says of the root fields. Search reads it, and clients are not shown it. */
  background?: string;
  annotations?: Partial<ToolAnnotations>;
  meta?: Record<string, unknown>;
  /** Gives the `Cut` of an input that is over its budget. */
  shown?: () => void;
  /** Gives the input schema in a client profile's dialect. */
  input?: () => void;
  /** Whether that leaves types out. */
  isCut?: boolean;
  /** Whether that is the `openai-strict` spelling. */
  isStrict?: boolean;
  projection?: ProjectionSource;
  outputSchema?: false;
  describeOutput?: boolean;
}

export function tool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  source: ToolSource,
): Tool<TResult, TVariables> {
  const { operation } = document;
  const { result } = operation;
  const projected = source.projection && withProjection(operation, source.projection);
  const variables = projected?.arguments ?? operation.variables;
  const { shown, input, isCut = false, isStrict = false, outputSchema = true, describeOutput = false } = source;
  const callable = createTool({
    name: operation.toolName,
    access: operation,
    about: () => source,
    meta: source.meta,
    subject: () => ({ text: operation.text, background: source.background }),
    inputJsonSchema: () =>
      (input?.() ??
        (shown ? applyCut(variables, shown() as unknown as Cut) : inputJsonSchema(variables))) as JsonSchema,
    wholeInputJsonSchema: () => inputJsonSchema(variables),
    shapes: () => ({ variables: operation.variables, result }),
    isInputCut: () => isCut || shown !== undefined,
    isInputStrict: isStrict,
    output: () =>
      outputSchema
        ? {
            jsonSchema: () => outputJsonSchema(result, describeOutput, projected !== undefined),
            // A call checks the whole answer before it projects.
            check: (data) => (projected ? [] : readAnswer(result, data, { tolerant: true }).problems),
          }
        : undefined,
    readArguments(args, decode) {
      const read = readArguments(variables, args, { respell: true, decode });
      return projected?.checkPaths(read) ?? read;
    },
    prepare: projected?.prepare ?? ((checked) => operationAction(operation, checked)),
  });
  const zod = schemasOf(document);
  const parts = { document, inputSchemaObject: zod.variables, outputSchemaObject: zod.result };
  return Object.assign(callable, parts) as unknown as Tool<TResult, TVariables>;
}

/** The tools are loosely typed, since comparing each with `ToolDefinition` is slow and cannot fail. */
export function toolList(...definitions: object[]): readonly ToolDefinition[] {
  return definitions as ToolDefinition[];
}
