import * as z from 'zod/v4';
import type { Execute } from '../../runtime/call/index.js';
import type { Attachment } from '../../runtime/files/index.js';
import type { ResultData } from '../../runtime/index.js';
import type { Caller, ReportProgress } from '../../runtime/operation/index.js';
import {
  callback,
  checked,
  isObject,
  milliseconds,
  nonEmptyText,
  optionsObject,
  scopeChoices,
} from '../../support/index.js';

/** A Zod object, or the shape of one. */
export type ObjectOrShape = z.ZodObject | z.ZodRawShape;

type AsObject<Schema> = Schema extends z.ZodType ? Schema : Schema extends z.ZodRawShape ? z.ZodObject<Schema> : never;

type Returned<Output> = Output extends ObjectOrShape ? z.input<AsObject<Output>> : ResultData | string;

export interface ToolContext {
  /** Calls an operation on the group's API, as this call's caller. No other `execute` knows who that is. */
  execute: Execute;
  caller: Caller;
  /** Aborted when the client cancels, or `timeoutMs` has passed. */
  signal: AbortSignal;
  /** Tells the client how far the call has got, if it has asked to be told. */
  progress: ReportProgress;
  /** Adds an image or a file to the result. It gives a short reference, for the handler to put in what it returns. */
  attach(file: Attachment): string;
}

export function toolOptions() {
  const objectOrShape = checked<ObjectOrShape>(
    'a Zod object, or the shape of one',
    (value) => value instanceof z.ZodObject || (isObject(value) && !(value instanceof z.ZodType)),
  );
  const hint = z.boolean().optional();
  return optionsObject({
    name: nonEmptyText(),
    title: z.string().optional(),
    description: z.string(),
    inputSchema: objectOrShape.optional(),
    outputSchema: objectOrShape.optional(),
    /** Lets the handler send mutations, and puts the tool under `mutations` and `confirm`. */
    mutates: z.boolean().default(false),
    /** OAuth scopes, all of which a caller needs. An entry with `anyOf` is met by any one of its scopes. */
    scopes: scopeChoices().default([]),
    /** Replaces the API's `timeoutMs`, for the handler and for each `execute` in it. */
    timeoutMs: milliseconds().optional(),
    /** Lets callers who have not signed in call it, on a server that has `auth`. */
    public: z.boolean().default(false),
    /** Hints to clients. They grant nothing. */
    annotations: optionsObject({
      title: z.string().optional(),
      readOnlyHint: hint,
      destructiveHint: hint,
      idempotentHint: hint,
      openWorldHint: hint,
    }).optional(),
    /** `true` for the built-in view, or the path of an HTML file. */
    view: checked<true | string>(
      'true, or a path that ends in .html',
      (value) => value === true || (typeof value === 'string' && value.endsWith('.html')),
    ).optional(),
    meta: checked<Record<string, unknown>>('an object', isObject).optional(),
    handler: callback<(args: unknown, context: ToolContext) => unknown>(),
  });
}

/** The options whose types depend on one another are written out, since a schema cannot be generic. */
export interface DefineToolOptions<Input extends ObjectOrShape, Output extends ObjectOrShape | undefined>
  extends Omit<z.input<ReturnType<typeof toolOptions>>, 'inputSchema' | 'outputSchema' | 'handler'> {
  /** Unknown arguments are refused. By default the tool takes none. */
  inputSchema?: Input | undefined;
  outputSchema?: Output | undefined;
  /**
   * Returns the result's data. With no `outputSchema` it may return text, or MCP's `{ content }` with images and
   * resources. The model is told the message of an error.
   */
  handler(
    args: z.output<AsObject<Input>>,
    context: ToolContext,
  ): Returned<NoInfer<Output>> | Promise<Returned<NoInfer<Output>>>;
}
