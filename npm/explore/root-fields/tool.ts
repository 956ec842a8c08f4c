// One root field's tool. Only its name is known at first; the rest is asked of the engine on first use.
import type { Described, DescribedTool, ListedField } from '../../engine/root-fields.js';
import { type PreparedCall, type Preparing, variablesOf } from '../../runtime/call/index.js';
import type { Operation, ToolDefinition, TypedDocument } from '../../runtime/index.js';
import { toolOf } from '../../runtime/module/tool.js';
import { type InputShape, type Problem, type Shape, type Variables, zodOf } from '../../runtime/shape/index.js';
import { lazy, once } from '../../runtime/support/index.js';
import type { Project, Selected } from './projections.js';
import type { ParseShape } from './shapes.js';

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

/** What the engine says of a group of tools. */
export interface Descriptions extends Pick<Described, 'tools'> {
  parse: ParseShape;
}

export interface ToolParts {
  descriptions: () => Descriptions;
  project: Project;
  isStrict: boolean;
}

export function rootFieldTool(field: ListedField, parts: ToolParts): RootFieldTool & Preparing {
  const { operationType, name, type, toolName, pathsArgument } = field;
  const byDefault = once(() => parts.project(field, []) as Selected);
  const described = once(() => parts.descriptions().tools[toolName] as DescribedTool);
  const whole = once(() => parts.descriptions().parse(described().input) as InputShape);
  const variables = once((): Shape => {
    const { [pathsArgument ?? '']: _paths, ...fields } = whole().fields;
    return { kind: 'input', fields };
  });
  const paging = (): string[] => described().paging ?? [];
  const defaultDocument = lazyDocument(field, variables, byDefault, paging);
  const listed = once(() => listedTool(defaultDocument, described(), whole(), checkPaths, parts.isStrict));
  const pathsIn = (args: Variables): string[] => (args[pathsArgument ?? ''] ?? []) as string[];

  function checkPaths(args: Variables): Problem[] {
    const projection = pathsArgument ? parts.project(field, pathsIn(args)) : undefined;
    const problems = projection && 'problems' in projection ? projection.problems : [];
    return problems.map(({ index, message }) => ({
      path: [pathsArgument as string, ...(index === null ? [] : [index])],
      message,
    }));
  }

  function prepare(args: Variables): PreparedCall {
    const given = variablesOf(listed(), args);
    if (!pathsArgument) return { operation: defaultDocument.operation, variables: given };
    const { [pathsArgument]: _paths, ...rest } = given;
    const selected = parts.project(field, pathsIn(given)) as Selected;
    const { operation } = lazyDocument(
      field,
      variables,
      () => selected,
      () => [...paging(), pathsArgument],
    );
    return { operation, variables: rest };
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
  variables: () => Shape,
  selected: () => Selected,
  paging: () => string[],
): TypedDocument {
  const operation: Operation = {
    type: operationType,
    name: operationName,
    toolName,
    scopes: [],
    bindings: [],
    get text() {
      return selected().text;
    },
    get outcome() {
      return selected().outcome;
    },
    get variables() {
      return variables();
    },
    get result() {
      return selected().result;
    },
    get paging() {
      return paging();
    },
  };
  return { operation, toString: () => selected().written };
}

/** The tool as clients see it: the paths are one more argument, and the result is open. */
function listedTool(
  document: TypedDocument,
  { title, description, shownInput, isCut, output }: DescribedTool,
  whole: Shape,
  checkPaths: (args: Variables) => Problem[],
  isStrict: boolean,
): ToolDefinition {
  const source = { title, isCut, isStrict, ...(description !== undefined && { description }) };
  return toolOf(document, source, {
    zod: {
      input: lazy(() => zodOf(whole, 'input')),
      output: lazy(() => zodOf({ kind: 'object', fields: {} }, 'output')),
    },
    variables: whole,
    shownInput: () => shownInput && JSON.parse(shownInput),
    output: output === undefined ? undefined : () => JSON.parse(output),
    checkVariables: checkPaths,
    // Each call has checked its own selection.
    checkResult: () => [],
  });
}
