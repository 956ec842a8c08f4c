import { createDriftLog, readData, successResult, type ToolResult } from '../answer/index.js';
import { invalidArguments, partialErrors } from '../errors/index.js';
import type { TypedDocument } from '../module/types.js';
import type { ResultData, Variables } from '../shape/index.js';
import { readAnswer, readArguments } from '../shape/index.js';
import { checkKeys, type OptionKeys } from '../support/index.js';
import type { AuditOptions } from '../telemetry/index.js';
import { observeOperation, observeTool } from '../telemetry/index.js';
import { createSender, type EndpointOptions } from '../transport/index.js';
import { bindVariables } from './bindings.js';
import { type CallableTool, isAnswering, type PreparedCall, prepareCall } from './callable-tool.js';
import type { CallContext } from './caller.js';
import { createPolicy, type MutationPolicy, type Policy } from './policy.js';
import { failureOf, limitReading, resultOf, settleResultLimit } from './result-limit.js';
import { contextFromSdk } from './sdk-context.js';

export interface RuntimeOptions extends EndpointOptions, AuditOptions {
  /** Which mutations may be sent: `'deny'` (the default), `'allow'`, or a list of tool names. */
  mutations?: MutationPolicy | undefined;
  /** Returns data that comes with GraphQL errors, with the errors under its key `__errors`, instead of failing. */
  partialData?: boolean | undefined;
  /** The largest result of a tool, as JSON. It does not bind `execute`. Off by default, and 100 kB under `serve`. */
  maxResultBytes?: number | false | undefined;
}

export const RUNTIME_KEYS: OptionKeys<RuntimeOptions> = {
  endpoint: true,
  headers: true,
  forwardHeaders: true,
  mutations: true,
  timeoutMs: true,
  maxResponseBytes: true,
  maxResultBytes: true,
  persistedDocuments: true,
  retries: true,
  partialData: true,
  audit: true,
  fetch: true,
};

export interface Runtime extends Pick<Policy, 'allows' | 'allowsMutation'> {
  /** The third argument of `registerTool`. It reports a failure as an `isError` result, and never throws. */
  defaultMcpHandler: (tool: CallableTool) => (args?: unknown, sdkContext?: unknown) => Promise<ToolResult>;
  /** What that handler does, for a server that knows the caller by other means. */
  callTool: (tool: CallableTool, args: unknown, context: CallContext) => Promise<ToolResult>;
  /**
   * Calls an operation with the same checks and policy as its tool. Rejects with an `OperationError`. It acts as the
   * caller in the context that it is given, and otherwise as nobody.
   */
  execute: <TResult, TVariables>(
    document: TypedDocument<TResult, TVariables>,
    ...rest: ExecuteParameters<NoInfer<TVariables>>
  ) => Promise<TResult>;
  /** @internal An `execute` that is part of a running call: it has that call's caller, signal and trace. */
  executeWithin: (outer: CallContext) => Runtime['execute'];
}

/** The variables are optional when the operation requires none. */
type ExecuteParameters<TVariables> =
  Record<never, never> extends TVariables
    ? [variables?: TVariables, context?: CallContext]
    : [variables: TVariables, context?: CallContext];

export function createRuntime(options: RuntimeOptions): Runtime {
  checkKeys('createRuntime', options, RUNTIME_KEYS);
  const { allows, allowsMutation, enforce } = createPolicy(options.mutations);
  const send = createSender(options);
  const maxResultBytes = settleResultLimit(options.maxResultBytes);

  const onDrift = createDriftLog();

  async function call(
    { operation, variables }: PreparedCall,
    given: CallContext,
    outer: CallContext = {},
    isTool = true,
  ): Promise<ResultData> {
    const caller = given.caller ?? outer.caller ?? {};
    const signals = [given.signal, outer.signal].filter((signal) => signal !== undefined);

    return observeOperation(operation, given, outer, async (traceHeaders) => {
      enforce(operation, caller);
      const problems = isTool ? [] : readArguments(operation.variables, variables, { maxValues: Infinity }).problems;
      if (problems.length > 0) throw invalidArguments(operation.toolName, problems);

      const bound = bindVariables(operation, variables, caller);
      const exchange = await send(operation, bound, { caller, signals, traceHeaders });
      return readData(operation, exchange, {
        partialData: options.partialData === true,
        onDrift: isTool ? onDrift : undefined,
      });
    });
  }

  async function runTool(tool: CallableTool, args: Variables, context: CallContext): Promise<ToolResult> {
    const toolName = tool.name;
    if (isAnswering(tool)) {
      return limitReading(successResult(await tool.answer(args)), { toolName, paging: [] }, maxResultBytes);
    }
    const prepared = prepareCall(tool, args);
    const data = await call(prepared, context);
    const { type, paging } = prepared.operation;
    const result = resultOf(
      data,
      {
        type,
        paging,
        toolName,
        accepts: (part) => readAnswer(prepared.operation.result, part, { tolerant: true }).problems.length === 0,
      },
      maxResultBytes,
    );
    if (prepared.onSuccess && partialErrors(data).length === 0) await prepared.onSuccess();
    return result;
  }

  function callTool(tool: CallableTool, args: unknown, given: CallContext): Promise<ToolResult> {
    // A copy, because it stands for this one call, and the given one may serve many at once.
    const context = { ...given };
    const run = () =>
      runTool(tool, (args ?? {}) as Variables, context).catch((error) => failureOf(error, maxResultBytes));
    return observeTool(tool.name, context, options, run);
  }

  function executeWithin(outer: CallContext): Runtime['execute'] {
    return <TResult>({ operation }: TypedDocument<TResult>, variables: unknown = {}, given: CallContext = {}) =>
      call({ operation, variables: variables as Variables }, given, outer, false) as Promise<TResult>;
  }

  return {
    allows,
    allowsMutation,
    callTool,
    defaultMcpHandler: (tool) => (args, sdkContext) => callTool(tool, args, contextFromSdk(sdkContext)),
    execute: executeWithin({}),
    executeWithin,
  };
}
