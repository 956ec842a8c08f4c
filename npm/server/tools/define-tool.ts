import type * as z from 'zod';
import type { Caller, ResultData, Runtime, ToolAnnotations } from '../../runtime/index.js';
import { checkKeys, type OptionKeys } from '../../runtime/support/index.js';

/** A Zod object, or the shape of one. */
export type ObjectOrShape = z.ZodObject | z.ZodRawShape;

type AsObject<Schema> = Schema extends z.ZodType ? Schema : Schema extends z.ZodRawShape ? z.ZodObject<Schema> : never;

type Returned<Output> = Output extends ObjectOrShape ? z.input<AsObject<Output>> : ResultData | string;

export interface ToolContext {
  /** Calls an operation on the group's API, as this call's caller. No other `execute` knows who that is. */
  execute: Runtime['execute'];
  caller: Caller;
  /** Aborted when the client cancels. */
  signal: AbortSignal;
}

export interface DefineToolOptions<Input extends ObjectOrShape, Output extends ObjectOrShape | undefined> {
  name: string;
  title?: string | undefined;
  description: string;
  /** Unknown arguments are refused. By default the tool takes none. */
  inputSchema?: Input | undefined;
  outputSchema?: Output | undefined;
  /** Lets the handler send mutations, and puts the tool under `mutations` and `confirm`. */
  mutates?: boolean | undefined;
  /** OAuth scopes, all of which a caller needs. */
  scopes?: readonly string[] | undefined;
  /** Hints to clients. They grant nothing. */
  annotations?: Partial<ToolAnnotations> | undefined;
  meta?: Record<string, unknown> | undefined;
  /** Returns the result's data, or text if there is no `outputSchema`. The model is told the message of an error. */
  handler(
    args: z.output<AsObject<Input>>,
    context: ToolContext,
  ): Returned<NoInfer<Output>> | Promise<Returned<NoInfer<Output>>>;
}

/** Any tool from `defineTool`. As an interface it keeps its name, which a project that emits declarations needs. */
export interface CustomTool extends Readonly<DefineToolOptions<ObjectOrShape, ObjectOrShape | undefined>> {}

const TOOL_KEYS: OptionKeys<CustomTool> = {
  name: true,
  title: true,
  description: true,
  inputSchema: true,
  outputSchema: true,
  mutates: true,
  scopes: true,
  annotations: true,
  meta: true,
  handler: true,
};

const ANNOTATION_KEYS: OptionKeys<ToolAnnotations> = {
  title: true,
  readOnlyHint: true,
  destructiveHint: true,
  idempotentHint: true,
  openWorldHint: true,
};

/** A tool written in TypeScript, to list beside generated ones in `tools`. */
export function defineTool<
  Input extends ObjectOrShape = Record<never, never>,
  Output extends ObjectOrShape | undefined = undefined,
>(tool: DefineToolOptions<Input, Output>): CustomTool {
  checkKeys(`defineTool: ${tool.name}`, tool, TOOL_KEYS);
  checkKeys(`defineTool: ${tool.name}: annotations`, tool.annotations ?? {}, ANNOTATION_KEYS);
  if (typeof tool.handler !== 'function') throw new TypeError(`defineTool: ${tool.name} needs a \`handler\` function.`);
  return tool as unknown as CustomTool;
}
