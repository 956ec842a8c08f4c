// One root field's tool. Only its name is known at first; the rest is asked of the engine on first use.
import * as z from 'zod';
import type { ListedField } from '../../engine/root-fields.js';
import { type PreparedCall, type Preparing, variablesOf } from '../../runtime/call/index.js';
import { invalidArguments } from '../../runtime/errors/index.js';
import {
  document,
  input,
  type ObjectSchema,
  type Operation,
  output,
  type ResultData,
  readTool,
  type ToolDefinition,
  type TypedDocument,
  type Variables,
  variables,
  writeTool,
} from '../../runtime/index.js';
import { lazy, once } from '../../runtime/module/lazy.js';
import type { Descriptions } from './descriptions.js';
import type { Project, Selected } from './projections.js';

export interface RootField {
  readonly operationType: 'query' | 'mutation';
  readonly name: string;
  /** What it returns, as GraphQL writes it: `[User!]!`. */
  readonly type: string;
}

/** Its `document` is the operation with the default selection, which prints without what the engine adds to it. */
export interface RootFieldTool extends ToolDefinition {
  readonly rootField: RootField;
}

export interface ToolParts {
  descriptions: () => Descriptions;
  project: Project;
  isStrict: boolean;
}

export function rootFieldTool(field: ListedField, parts: ToolParts): RootFieldTool & Preparing {
  const { operationType, name, type, toolName, pathsArgument } = field;
  const byDefault = once(() => parts.project(field, []) as Selected);
  const listed = once(() => listedTool(field, parts));
  const variablesSchema = input<Variables>(() =>
    Object.fromEntries(Object.entries(listed().inputSchemaObject.shape).filter(([key]) => key !== pathsArgument)),
  );
  const paging = (): string[] => parts.descriptions().of(toolName).paging ?? [];
  const defaultDocument = lazyDocument(field, variablesSchema, byDefault, paging);

  function prepare(args: Variables): PreparedCall {
    const tool = listed();
    const given = variablesOf(tool, args);
    if (!pathsArgument) return { operation: defaultDocument.operation, variables: given };

    const { [pathsArgument]: paths, ...variables } = given;
    const { inputSchemaObject } = tool;
    const areValid = inputSchemaObject.shape[pathsArgument].safeParse(paths).success;
    if (!areValid) throw invalidArguments(toolName, tool.checkArguments(args));
    const selected = parts.project(field, (paths ?? []) as string[]) as Selected;
    const pagingAndPaths = (): string[] => [...paging(), pathsArgument];
    // With the whole schema, an unknown key is answered with a list that has the paths' argument too.
    const { operation } = lazyDocument(field, inputSchemaObject, () => selected, pagingAndPaths);
    return { operation, variables };
  }

  return {
    name: toolName,
    rootField: { operationType, name, type },
    document: defaultDocument,
    prepare,
    isInputStrict: parts.isStrict,
    inputSchemaObject: lazy(() => listed().inputSchemaObject),
    outputSchemaObject: lazy(() => listed().outputSchemaObject),
    readArguments: (args) => listed().readArguments(args),
    checkArguments: (args) => listed().checkArguments(args),
    get isInputCut() {
      return listed().isInputCut;
    },
    get inputJsonSchema() {
      return listed().inputJsonSchema;
    },
    get wholeInputJsonSchema() {
      return listed().wholeInputJsonSchema;
    },
    get outputJsonSchema() {
      return listed().outputJsonSchema;
    },
    get config() {
      return listed().config;
    },
  };
}

/** A server reads the type and the name of every tool's operation, so those must not need its text. */
function lazyDocument(
  { operationType, operationName, toolName }: ListedField,
  variablesSchema: z.ZodType,
  selected: () => Selected,
  paging: () => string[],
): TypedDocument {
  const operation: Operation = {
    type: operationType,
    name: operationName,
    toolName,
    variablesSchema,
    scopes: [],
    bindings: [],
    get text() {
      return selected().text;
    },
    get outcome() {
      return selected().outcome;
    },
    get resultSchema() {
      return selected().resultSchema;
    },
    get paging() {
      return paging();
    },
  };
  return { operation, toString: () => selected().written };
}

/** The tool as clients see it: the paths are one more argument, and the result is open. It is never sent. */
function listedTool(field: ListedField, { descriptions, project, isStrict }: ToolParts): ToolDefinition {
  const { of, link, validators } = descriptions();
  const { toolName, pathsArgument } = field;
  const { title, description, input: whole, shownInput, isCut, output: open } = of(toolName);

  const paths = z.array(z.string()).superRefine((given, context) => {
    const projection = project(field, given);
    for (const { index, message } of 'problems' in projection ? projection.problems : []) {
      context.addIssue({ code: 'custom', path: index === null ? [] : [index], message });
    }
  });
  const argumentsSchema: ObjectSchema<Variables> = variables(
    () => ({ ...validators.shapeOf(JSON.parse(whole)), ...(pathsArgument && { [pathsArgument]: paths.nullish() }) }),
    () => link(whole),
  );
  const source = { toolName, text: `${field.operationType} ${field.operationName}` };
  const build = field.operationType === 'query' ? readTool : writeTool;
  const anyResult = output<ResultData>(() => ({}));
  return build(document(argumentsSchema, anyResult, source), {
    title,
    isCut,
    isStrict,
    ...(description !== undefined && { description }),
    ...(shownInput && { input: () => JSON.parse(shownInput) }),
    ...(open && { output: () => JSON.parse(open) }),
  }) as unknown as ToolDefinition;
}
