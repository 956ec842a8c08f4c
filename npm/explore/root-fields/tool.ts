// One root field's tool. Only its name is known at first; the rest is asked of the engine on first use.
import type { Described, DescribedTool, ListedField } from '../../engine/root-fields.js';
import { type Action, createTool, operationAction } from '../../runtime/call/index.js';
import type { Operation, ToolDefinition, TypedDocument } from '../../runtime/index.js';
import {
  type InputShape,
  inputJsonSchema,
  type Problem,
  readArguments,
  type Shape,
  type Variables,
  zodOf,
} from '../../runtime/shape/index.js';
import { isTextList, lazy, once } from '../../support/index.js';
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

export function rootFieldTool(field: ListedField, parts: ToolParts): RootFieldTool {
  const { operationType, name, type, toolName, pathsArgument } = field;
  const byDefault = once(() => parts.project(field, []) as Selected);
  const described = once(() => parts.descriptions().tools[toolName] as DescribedTool);
  const whole = once(() => parts.descriptions().parse(described().input) as InputShape);
  const variables = once((): Shape => {
    const { [pathsArgument ?? '']: _paths, ...fields } = whole().fields;
    return { kind: 'input', fields };
  });
  const defaultDocument = lazyDocument(field, variables, byDefault, described);
  const pathsIn = (args: Variables): string[] => (args[pathsArgument ?? ''] ?? []) as string[];

  function checkPaths(args: Variables): Problem[] {
    const projection = pathsArgument ? parts.project(field, pathsIn(args)) : undefined;
    const problems = projection && 'problems' in projection ? projection.problems : [];
    return problems.map(({ index, message }) => ({
      path: [pathsArgument as string, ...(index === null ? [] : [index])],
      message,
    }));
  }

  function prepare(args: Variables): Action {
    if (!pathsArgument) return operationAction(defaultDocument.operation, args);
    const { [pathsArgument]: _paths, ...sent } = args;
    const selected = parts.project(field, pathsIn(args)) as Selected;
    const { operation } = lazyDocument(field, variables, () => selected, described);
    return { ...operationAction(operation, sent), args, pathsArgument };
  }

  // As clients see it, the paths are one more argument, and the result is open.
  const callable = createTool({
    name: toolName,
    access: defaultDocument.operation,
    about: described,
    subject: () => ({ background: type }),
    inputJsonSchema() {
      const { shownInput } = described();
      return shownInput ? JSON.parse(shownInput) : inputJsonSchema(whole());
    },
    wholeInputJsonSchema: () => inputJsonSchema(whole()),
    shapes: () => ({ variables: whole(), result: byDefault().result }),
    isInputCut: () => described().isCut,
    isInputStrict: parts.isStrict,
    output() {
      const { output } = described();
      // Each call has checked its own selection.
      return output === undefined ? undefined : { jsonSchema: () => JSON.parse(output), check: () => [] };
    },
    readArguments(args, decode) {
      const read = readArguments(whole(), args, { respell: true, decode });
      const hasPaths = isTextList(pathsIn(Object(read.variables)));
      return hasPaths ? { ...read, problems: [...read.problems, ...checkPaths(read.variables)] } : read;
    },
    prepare,
  });
  return Object.assign(callable, {
    rootField: { operationType, name, type },
    document: defaultDocument,
    inputSchemaObject: lazy(() => zodOf(whole(), 'input')),
    outputSchemaObject: lazy(() => zodOf({ kind: 'object', fields: {} }, 'output')),
  }) as RootFieldTool;
}

/** A server reads the type and the name of every tool's operation, so those must not need its text. */
function lazyDocument(
  { operationType, operationName, toolName }: ListedField,
  variables: () => Shape,
  selected: () => Selected,
  described: () => DescribedTool,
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
    get rules() {
      return selected().rules;
    },
    get variables() {
      return variables();
    },
    get result() {
      return selected().result;
    },
    get pages() {
      return described().pages;
    },
  };
  return { operation, toString: () => selected().written };
}
