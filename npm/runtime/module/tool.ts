import type * as z from 'zod';
import {
  applyCut,
  type Cut,
  decodeStrictArguments,
  inputJsonSchema,
  type JsonSchema,
  outputJsonSchema,
  type Problem,
  type ReadArguments,
  readAnswer,
  readArguments,
  type Shape,
  type Variables,
} from '../shape/index.js';
import { once } from '../support/index.js';
import { advertise } from './advertise.js';
import { schemasOf } from './documents.js';
import type { Tool, ToolAnnotations, ToolConfig, ToolDefinition, TypedDocument } from './types.js';

export interface ToolSource {
  title: string;
  description?: string;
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
  outputSchema?: false;
  describeOutput?: boolean;
}

export function tool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  source: ToolSource,
): Tool<TResult, TVariables> {
  const { variables, result } = document.operation;
  const { shown, input, outputSchema = true, describeOutput = false } = source;
  const zod = schemasOf(document);
  const parts: ToolParts = {
    zod: { input: zod.variables, output: zod.result },
    variables,
    shownInput: () =>
      (input?.() ?? (shown && applyCut(variables, shown() as unknown as Cut))) as JsonSchema | undefined,
    output: outputSchema ? () => outputJsonSchema(result, describeOutput) : undefined,
    checkResult: (data) => readAnswer(result, data, { tolerant: true }).problems,
  };
  return toolOf(document as TypedDocument, source, parts) as unknown as Tool<TResult, TVariables>;
}

/** Where a tool's schemas come from: its module, or the engine at run time. */
export interface ToolParts {
  zod: { input: object; output: object };
  variables: Shape;
  /** What clients get, if that is not the whole. */
  shownInput(): JsonSchema | undefined;
  output: (() => JsonSchema) | undefined;
  /** What the shape cannot say of valid variables. */
  checkVariables?(variables: Variables): Problem[];
  checkResult(data: object): Problem[];
}

/** Marks variables that an SDK's check has decoded. Decoding them again would take a real null for an omitted key. */
const DECODED = Symbol.for('graphql-codegen-mcp.decoded');

export function toolOf(document: TypedDocument, source: ToolSource, parts: ToolParts): ToolDefinition {
  const { toolName, type } = document.operation;
  const { title, description, annotations, meta, isStrict = false } = source;
  const shownInput = once(() => parts.shownInput() ?? inputJsonSchema(parts.variables));
  const shownOutput = parts.output && once(parts.output);

  function read(args: Variables): ReadArguments {
    const decoded =
      isStrict && !(DECODED in Object(args)) ? decodeStrictArguments(args) : { variables: args, problems: [] };
    if (decoded.problems.length > 0) return decoded;
    const { variables, problems } = readArguments(parts.variables, decoded.variables, { respell: true });
    return { variables, problems: problems.length > 0 ? problems : (parts.checkVariables?.(variables) ?? []) };
  }

  function readForSdk(args: object): [object, Problem[]] {
    const { variables, problems } = read(args as Variables);
    return [isStrict ? { ...variables, [DECODED]: true } : variables, problems];
  }

  const config = once((): ToolConfig => {
    // The schemas are getters, since a server that lists hundreds of tools from their JSON never needs them.
    const inputSchema = once(() => advertise<Variables>(readForSdk, shownInput));
    const isQuery = type === 'query';
    const built = {
      title,
      ...(description !== undefined && { description }),
      annotations: { title, readOnlyHint: isQuery, destructiveHint: !isQuery, ...annotations },
      get inputSchema() {
        return inputSchema();
      },
      ...(meta && { _meta: meta }),
    };
    if (!shownOutput) return built;
    const get = once(() => advertise((data) => [data, parts.checkResult(data)], shownOutput));
    return Object.defineProperty(built, 'outputSchema', { get, enumerable: true });
  });
  return {
    name: toolName,
    document,
    inputSchemaObject: parts.zod.input as z.ZodObject,
    outputSchemaObject: parts.zod.output as z.ZodObject,
    get inputJsonSchema() {
      return shownInput();
    },
    isInputCut: source.shown !== undefined || source.isCut === true,
    isInputStrict: isStrict,
    get wholeInputJsonSchema() {
      return inputJsonSchema(parts.variables);
    },
    get outputJsonSchema() {
      return shownOutput?.();
    },
    readArguments: read,
    get config() {
      return config();
    },
  };
}

/** Goes up when a module and a runtime no longer fit. crate/src/emit/typescript/tools.rs has the same number. */
const FORMAT = 2;

/** The tools are loosely typed, since comparing each with `ToolDefinition` is slow and cannot fail. */
export function tools(module: { format: number }, ...definitions: object[]): readonly ToolDefinition[] {
  if (module?.format !== FORMAT) {
    throw new Error(
      'Another version of graphql-codegen-mcp generated this module. Run `npx graphql-codegen` to regenerate it.',
    );
  }
  return definitions as ToolDefinition[];
}
