// The one type of tool: generated, a root field's, the explorer's, built into the server, or from `defineTool`.

import { isObject, once, type ScopeChoice, valueAt } from '../../support/index.js';
import type { OperationType, ReportProgress } from '../operation/index.js';
import type { Done, Failed } from '../result/index.js';
import type {
  JsonSchema,
  Outline,
  Problem,
  ReadArguments,
  ResultData,
  Shape,
  ToolShapes,
  Variables,
} from '../shape/index.js';
import { advertise } from './advertise.js';
import { readForSdk } from './arguments.js';
import type { PagedQuery } from './fit/index.js';
import type { OperationCall } from './run-operation.js';
import type { ToolAnnotations, ToolConfig } from './tool-config.js';

/** How a server offers a tool. */
export interface Serving {
  /** It needs no token. */
  readonly public?: true | undefined;
  /** Replaces the API's `timeoutMs` for this tool. */
  readonly timeoutMs?: number | undefined;
  /** `true` for the built-in view, or the path of the team's own HTML file, as it was written. */
  readonly view?: true | string | undefined;
}

export interface CallableTool extends Serving {
  readonly name: string;
  /** The second argument of `registerTool`. */
  readonly config: ToolMetadata & Pick<ToolConfig, 'inputSchema' | 'outputSchema'>;
  /** What clients are shown, with its `$defs`. */
  readonly inputJsonSchema: JsonSchema;
  /** With nothing left out, and in no client's dialect. */
  readonly wholeInputJsonSchema: JsonSchema;
  /** Absent if the tool lists no output schema. */
  readonly outputJsonSchema: JsonSchema | undefined;
  /** The variables that a client's arguments mean, and what is wrong with them. */
  readArguments(args: Variables): ReadArguments;
  /** @internal */
  readonly access: Access;
  /** @internal False if its `ui.visibility` leaves the model out, so that only a view may call it. */
  readonly isForModel: boolean;
  /** @internal Whether a budget or a client profile left types or values out of `inputJsonSchema`. */
  readonly isInputCut: boolean;
  /** @internal Whether that is in the `openai-strict` spelling. */
  readonly isInputStrict: boolean;
  /** @internal */
  shapes(): ToolShapes;
  /** @internal Only an operation's tool has them. */
  readonly paths: ResultPaths | undefined;
  /** @internal What a call would do with variables that `readArguments` accepted. It may still refuse them. */
  prepare(variables: Variables): Action;
  /** @internal What search and scripts read besides `config` and the shapes. */
  subject(): Subject;
  /** @internal Of a root field's tool. All the tools of one schema share it. */
  readonly origin?: RootFieldOrigin;
}

export interface RootFieldOrigin {
  toolCount: number;
  skipped: readonly SkippedField[];
}

/** A root field that can have no tool. */
export interface SkippedField {
  /** Such as `Mutation.upload`. */
  coordinate: string;
  description: string;
  /** It completes "It has no tool, because". */
  reason: string;
  /** What its tool would need. */
  access: Access;
}

/** The paths into a tool's result, which a model may ask about before it calls. */
export interface ResultPaths {
  /** Whether they write the selection, so that the tool's description cannot list them all. */
  isOpen: boolean;
  /** The argument that takes them, if the tool has one. */
  argument(): string | undefined;
  /** It shows only what a caller with these scopes may read. */
  look(steps: string[], scopes: readonly string[]): Outline;
  /** The result of a call with these paths. It means nothing if there are problems. */
  narrow(paths: readonly string[]): { result: Shape; problems: Problem[] };
}

export interface Subject {
  /** The root fields that the result has under another key. */
  aliased?: readonly string[];
  /** The types that the result is of, as far as fragments name them. */
  types?: readonly string[];
  /** The description with plain examples, where its own are in a client's dialect. */
  plainDescription?: string;
  /** What the schema says of the root fields, where the tool's description does not. */
  background?: string | undefined;
}

export interface ToolMetadata {
  title?: string;
  description?: string;
  annotations: Partial<ToolAnnotations>;
  _meta?: Record<string, unknown>;
}

/** What the policy goes by. Annotations play no part in it. An `Operation` is one. */
export interface Access {
  /** `any` is for a tool whose arguments say whether it mutates. */
  readonly type: OperationType | 'any';
  readonly toolName: string;
  readonly scopes: readonly ScopeChoice[];
}

/** One call, ready to run. What the person confirms and what runs are one object, so they cannot differ. */
export interface Action {
  /** As the person reads them. */
  args: Variables;
  /** The operation that it sends, or else the tool's own. */
  access: Access;
  /** A write's result has a verdict. It may throw in place of giving a failure. */
  run(call: ToolCall): Promise<Done | Failed>;
  /** What to send again, if a query's page is too large. */
  query?: PagedQuery;
  /** The argument that picks fields of the result, if the tool has one. */
  pathsArgument?: string;
  /** Whether clients would still accept a mutation's data once it is shortened. */
  fitsOutput?(data: ResultData): boolean;
  /** Awaited once there is a result to give. It must not reject. */
  onResult?(result: Done): Promise<void> | undefined;
}

export interface ToolCall extends OperationCall {
  /** As the client knows the tool. */
  name: string;
  /** Whether the person approved this call. */
  isConfirmed: boolean;
  progress?: ReportProgress | undefined;
}

/** Each function is first called when its value is needed, so that making a tool builds nothing. */
export interface ToolSpec extends Serving, Pick<CallableTool, 'name' | 'readArguments'> {
  access: Access;
  prepare(variables: Variables): Action;
  /** The hints follow `access`, unless `annotations` says otherwise. */
  about(): {
    title?: string | undefined;
    description?: string | undefined;
    annotations?: Partial<ToolAnnotations> | undefined;
  };
  meta?: Record<string, unknown> | undefined;
  inputJsonSchema(): JsonSchema;
  wholeInputJsonSchema?(): JsonSchema;
  /** Without it, they are scalars that hold the JSON Schemas. */
  shapes?(): ToolShapes;
  paths?: ResultPaths;
  isInputCut?(): boolean;
  isInputStrict?: boolean;
  subject?(): Subject;
  /** Gives nothing if the tool lists no output schema. */
  output?(): { jsonSchema(): JsonSchema; check(data: object): Problem[] } | undefined;
}

export function createTool(spec: ToolSpec): CallableTool {
  const { name, access, readArguments, prepare, isInputStrict = false } = spec;
  const inputJsonSchema = once(spec.inputJsonSchema);
  const wholeInputJsonSchema = spec.wholeInputJsonSchema ?? inputJsonSchema;
  let outputJsonSchema: JsonSchema | undefined;

  const config = once((): CallableTool['config'] => {
    // The schemas are getters, since a server that lists hundreds of tools from their JSON never needs them.
    const inputSchema = once(() =>
      advertise<Variables>((given) => readForSdk(tool, given as Variables), inputJsonSchema),
    );
    const built = {
      ...metadataOf(spec),
      get inputSchema() {
        return inputSchema();
      },
    };
    const output = spec.output?.();
    if (!output) return built;
    const get = once(() =>
      advertise(
        (data) => [data, output.check(data)],
        () => tool.outputJsonSchema as JsonSchema,
      ),
    );
    return Object.defineProperty(built, 'outputSchema', { get, enumerable: true });
  });

  const tool: CallableTool = {
    name,
    access,
    ...servingOf(spec),
    isForModel: [valueAt(spec.meta, ['ui', 'visibility']) ?? 'model'].flat().includes('model'),
    isInputStrict,
    readArguments,
    prepare,
    paths: spec.paths,
    shapes: () =>
      spec.shapes?.() ?? {
        variables: { kind: 'scalar', json: wholeInputJsonSchema() },
        result: { kind: 'scalar', json: tool.outputJsonSchema ?? {} },
      },
    subject: () => spec.subject?.() ?? {},
    get config() {
      return config();
    },
    get inputJsonSchema() {
      return inputJsonSchema();
    },
    get wholeInputJsonSchema() {
      return wholeInputJsonSchema();
    },
    get outputJsonSchema() {
      outputJsonSchema ??= spec.output?.()?.jsonSchema();
      return outputJsonSchema;
    },
    get isInputCut() {
      return spec.isInputCut?.() ?? false;
    },
  };
  return tool;
}

/** Only the keys that are set. */
export function servingOf({ public: isPublic, timeoutMs, view }: Serving): Serving {
  return { ...(isPublic && { public: isPublic }), ...(timeoutMs && { timeoutMs }), ...(view && { view }) };
}

function metadataOf({ about, access, meta }: ToolSpec): ToolMetadata {
  const { title, description, annotations } = about();
  const titled = title !== undefined && { title };
  const isQuery = access.type === 'query';
  return {
    ...titled,
    ...(description !== undefined && { description }),
    annotations: { ...titled, readOnlyHint: isQuery, destructiveHint: !isQuery, ...annotations },
    ...(meta && { _meta: meta }),
  };
}

/** For what a user passes as a tool. */
export function isTool(value: unknown): value is CallableTool {
  return isObject(value) && typeof value.prepare === 'function' && isObject(value.access);
}
