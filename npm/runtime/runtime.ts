import { invalidArguments, invalidResult } from './failures.js';
import { createSender, type EndpointOptions } from './http.js';
import { checkArguments, checkResult } from './module/index.js';
import type { ResultData, ToolDefinition, TypedDocument } from './module/types.js';
import { createPolicy, type MutationPolicy } from './policy.js';
import { readData } from './response.js';
import { errorResult, successResult, type ToolResult } from './tool-result.js';

export interface RuntimeOptions extends EndpointOptions {
  /** Which mutations may be sent: `'deny'` (the default), `'allow'`, or a list of tool names. */
  mutations?: MutationPolicy | undefined;
}

export interface Runtime {
  /** The third argument of `registerTool`. It reports a failure as an `isError` result, and never throws. */
  defaultMcpHandler: (tool: Pick<ToolDefinition, 'document'>) => (args?: unknown) => Promise<ToolResult>;
  /** Calls an operation with the same checks and policy as its tool. Rejects with an `OperationError`. */
  execute: <TResult, TVariables>(
    document: TypedDocument<TResult, TVariables>,
    ...variables: VariablesParameter<NoInfer<TVariables>>
  ) => Promise<TResult>;
}

/** Optional when the operation requires no variable. */
type VariablesParameter<TVariables> =
  Record<never, never> extends TVariables ? [variables?: TVariables] : [variables: TVariables];

export function createRuntime(options: RuntimeOptions): Runtime {
  const enforcePolicy = createPolicy(options.mutations);
  const send = createSender(options);

  // Zod only judges. Its output may drop or reorder keys, so the caller's variables and the API's data go on as is.
  async function call({ operation }: TypedDocument<unknown>, variables: unknown = {}): Promise<ResultData> {
    enforcePolicy(operation);

    const argumentProblems = checkArguments(operation.variablesSchema, variables);
    if (argumentProblems.length > 0) throw invalidArguments(operation, argumentProblems);

    const answer = await send(operation, variables);
    const data = readData(operation, answer);

    const resultProblems = checkResult(operation.resultSchema, data);
    if (resultProblems.length > 0) throw invalidResult(operation, answer.status, resultProblems);
    return data;
  }

  return {
    defaultMcpHandler: (tool) => (args) => call(tool.document, args).then(successResult).catch(errorResult),
    execute: <TResult>(document: TypedDocument<TResult>, variables?: unknown) =>
      call(document, variables) as Promise<TResult>,
  };
}
