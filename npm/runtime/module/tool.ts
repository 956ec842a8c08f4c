import type * as z from 'zod';
import { advertise } from './advertise.js';
import { checkArguments, checkResult, type Problem } from './check.js';
import { applyCut, type Cut } from './cut.js';
import { inputJsonOf } from './declarations.js';
import { assemble, resolve, type SchemaWriter } from './json-schema.js';
import { once } from './lazy.js';
import { readStrictArguments } from './strict-arguments.js';
import type {
  JsonSchema,
  ReadArguments,
  Tool,
  ToolAnnotations,
  ToolConfig,
  ToolDefinition,
  TypedDocument,
  Variables,
} from './types.js';

interface ToolSource {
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
  output?: SchemaWriter;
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
  source: ToolSource,
  hints: Omit<ToolAnnotations, 'title'>,
): Tool<TResult, TVariables> {
  const { toolName, variablesSchema, resultSchema } = document.operation;
  const { title, description, annotations, meta, output } = source;
  const inputJsonSchema = once(() => shownInput(variablesSchema, source));
  const outputJsonSchema = output && once(() => assemble(resolve(output)));
  const readArguments = source.isStrict ? readStrictArguments : asVariables;
  const check = (args: unknown): Problem[] => {
    const { variables, problems } = readArguments(args as Variables);
    return problems.length > 0 ? problems : checkArguments(variablesSchema, variables);
  };
  const config = once((): ToolConfig => {
    // The schemas are getters, since a server that lists hundreds of tools from their JSON never needs them.
    const inputSchema = once(() => advertise<Variables>(check, inputJsonSchema));
    const built = {
      title,
      ...(description !== undefined && { description }),
      annotations: { title, ...hints, ...annotations },
      get inputSchema() {
        return inputSchema();
      },
      ...(meta && { _meta: meta }),
    };
    if (!outputJsonSchema) return built;
    const get = once(() => advertise((it) => checkResult(resultSchema, it), outputJsonSchema));
    return Object.defineProperty(built, 'outputSchema', { get, enumerable: true });
  });
  const definition: ToolDefinition = {
    name: toolName,
    document: document as TypedDocument,
    inputSchemaObject: variablesSchema as z.ZodObject,
    outputSchemaObject: resultSchema as z.ZodObject,
    get inputJsonSchema() {
      return inputJsonSchema();
    },
    isInputCut: source.shown !== undefined || source.isCut === true,
    isInputStrict: source.isStrict === true,
    get wholeInputJsonSchema() {
      return assemble(inputJsonOf(variablesSchema));
    },
    get outputJsonSchema() {
      return outputJsonSchema?.();
    },
    readArguments,
    checkArguments: check,
    get config() {
      return config();
    },
  };
  return definition as unknown as Tool<TResult, TVariables>;
}

function shownInput(variablesSchema: object, { shown, input }: ToolSource): JsonSchema {
  if (input) return resolve(input).schema;
  const whole = inputJsonOf(variablesSchema);
  return shown ? applyCut(whole, shown() as unknown as Cut) : assemble(whole);
}

function asVariables(variables: Variables): ReadArguments {
  return { variables, problems: [] };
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
