// The one builder of an operation's tool. A module, a manifest and a root field each give it the engine's data.
import { isTextList, once, valueAt } from '../../support/index.js';
import {
  createTool,
  operationAction,
  type ResultPaths,
  type Serving,
  type Subject,
  servingOf,
  type ToolAnnotations,
} from '../call/index.js';
import type { Operation, TypedDocument } from '../operation/index.js';
import {
  applyCut,
  type Cut,
  exportedZod,
  type InputShape,
  inputJsonSchema,
  type JsonSchema,
  outlineAt,
  outputJsonSchema,
  type Problem,
  type Projection,
  project,
  publicShape,
  readAnswer,
  readArguments,
  readStrictArguments,
  resolved,
  type Shape,
} from '../shape/index.js';
import type { Tool, ToolDefinition } from './types.js';

/** crate/src/emit/tool_data.rs writes it. */
export interface ToolSource extends Subject, Serving {
  title: string;
  description?: string;
  annotations?: Partial<ToolAnnotations>;
  meta?: Record<string, unknown>;
  /** Gives the `Cut` of an input that is over its budget. */
  shown?: (() => void) | undefined;
  /** Gives the input schema in a client profile's dialect. */
  input?: (() => void) | undefined;
  /** Whether that leaves types out, or the input has a long enum. */
  isCut?: boolean;
  /** Whether that is the `openai-strict` spelling. */
  isStrict?: boolean;
  /** The argument that takes paths into the result. It is never sent. */
  projection?: { argument: string; description: string };
  outputSchema?: false;
  describeOutput?: boolean;
}

/** What to send for a call's paths, and what to keep of the answer. */
export interface Selection {
  /** Each has the index of its path. With any, the rest means nothing. */
  problems: Problem[];
  operation: Operation;
  projection?: Projection | undefined;
}

/** For a tool whose paths write the selection, where another's only pick from it. */
export interface OpenSelection extends Pick<ToolSource, 'meta' | 'isStrict'> {
  /** The result that clients are shown. */
  result(): Shape;
  select(paths: readonly string[]): Selection;
  look: ResultPaths['look'];
}

/** With `open`, `source` is not called until the tool is described or called. */
export function operationTool(document: TypedDocument, source: () => ToolSource, open?: OpenSelection): ToolDefinition {
  const { operation } = document;
  const { meta, isStrict = false } = open ?? source();
  const select = open?.select ?? ((paths) => pick(operation, paths));
  const result = (): Shape => publicShape(operation.result);
  const input = once(() => argumentsOf(operation, source(), open !== undefined));

  const callable = createTool({
    name: operation.toolName,
    access: operation,
    ...(!open && servingOf(source())),
    about: source,
    meta,
    subject: source,
    inputJsonSchema() {
      const { shown, input: rewritten } = source();
      if (rewritten) return rewritten() as unknown as JsonSchema;
      return inputJsonSchema(shown ? applyCut(input(), shown() as unknown as Cut) : input());
    },
    wholeInputJsonSchema: () => inputJsonSchema(input(), true),
    shapes: () => ({ variables: open ? input() : operation.variables, args: input(), result: result() }),
    paths: {
      isOpen: open !== undefined,
      argument: () => source().projection?.argument,
      look: open?.look ?? ((steps) => outlineAt(result(), steps)),
      narrow(paths) {
        const { problems, operation: selected, projection } = select(paths);
        return { problems, result: projection?.shape() ?? publicShape(selected.result) };
      },
    },
    isInputCut: () => source().isCut ?? source().shown !== undefined,
    isInputStrict: isStrict,
    output() {
      const { outputSchema = true, describeOutput = false, projection } = source();
      if (!outputSchema) return undefined;
      const style = { isDescribed: describeOutput, isProjected: projection && !open };
      return {
        jsonSchema: () => outputJsonSchema(open?.result() ?? result(), style),
        // A call that has paths checks its whole answer itself.
        check: (data) => (projection ? [] : readAnswer(result(), data, { tolerant: true }).problems),
      };
    },
    readArguments(args) {
      const read = isStrict ? readStrictArguments(input(), args) : readArguments(input(), args, { respell: true });
      const key = source().projection?.argument;
      const paths = key && valueAt(read.variables, [key]);
      if (!key || !isTextList(paths)) return read;
      const problems = select(paths).problems.map(({ path, message }) => ({ path: [key, ...path], message }));
      return { ...read, problems: [...read.problems, ...problems] };
    },
    prepare(args) {
      const pathsArgument = source().projection?.argument;
      if (!pathsArgument) return operationAction(operation, args);
      const { [pathsArgument]: paths, ...variables } = args;
      const selection = select((paths ?? []) as string[]);
      // Paths that write the selection may choose what runs, so the person who confirms sees them.
      const action = operationAction(selection.operation, variables, selection.projection);
      return { ...action, args: open ? { ...args, ...action.args } : action.args, pathsArgument };
    },
  });
  // Where paths write the selection, they are among the variables, and the result may be any object.
  const inputSchemaObject = exportedZod(
    open ? { kind: 'named', name: 'variables', resolve: input } : operation.variables,
  );
  const outputSchemaObject = exportedZod(open ? { kind: 'object', fields: {} } : operation.result);
  return Object.assign(callable, { document, inputSchemaObject, outputSchemaObject }) as ToolDefinition;
}

export function tool<TResult, TVariables>(
  document: TypedDocument<TResult, TVariables>,
  source: ToolSource,
): Tool<TResult, TVariables> {
  return operationTool(document as TypedDocument, () => source) as unknown as Tool<TResult, TVariables>;
}

/** The tools are loosely typed, since comparing each with `ToolDefinition` is slow and cannot fail. */
export function toolList(...definitions: object[]): readonly ToolDefinition[] {
  return definitions as ToolDefinition[];
}

/** The variables, and the paths. */
function argumentsOf({ variables }: Operation, { projection }: ToolSource, takesNull: boolean): Shape {
  if (!projection) return variables;
  const list: Shape = { kind: 'list', item: { kind: 'string' } };
  const shape: Shape = takesNull ? { kind: 'nullable', inner: list } : list;
  const paths = { shape, optional: true, description: projection.description };
  return { kind: 'input', fields: { ...(resolved(variables) as InputShape).fields, [projection.argument]: paths } };
}

function pick(operation: Operation, paths: readonly string[]): Selection {
  const keeps = operation.pages.flatMap(({ markers = [], keeps = [] }) => [...markers, ...keeps]);
  const projection = paths.length > 0 ? project(publicShape(operation.result), paths, keeps) : undefined;
  return { operation, projection, problems: projection?.problems ?? [] };
}
