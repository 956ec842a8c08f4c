// The door for a server of the user's own, and for their code.

import { optionsObject, parseOptions } from '../../support/index.js';
import type { CallContext, Caller, Operation } from '../operation/index.js';
import { type ToolResult, toToolResult } from '../result/index.js';
import { createApi } from './api.js';
import { asGiven } from './arguments.js';
import { forApiOf, type RuntimeOptions, runtimeOptions } from './options.js';
import { refusalOf } from './policy.js';
import { createExecute, type Execute } from './run-operation.js';
import { runTool } from './run-tool.js';
import { contextFromSdk } from './sdk-context.js';
import { errorResult } from './thrown.js';
import { type CallableTool, isTool } from './tool.js';

const NOT_A_TOOL = 'Give a generated tool, or one from toolsFromSchema, explorerTools or defineTool.';

export interface Runtime {
  /** The third argument of `registerTool`. It reports a failure as an `isError` result, and never throws. */
  defaultMcpHandler: (tool: CallableTool) => (args?: unknown, sdkContext?: unknown) => Promise<ToolResult>;
  /** What that handler does, for a server that knows the caller by other means. */
  callTool: (tool: CallableTool, args: unknown, context: CallContext) => Promise<ToolResult>;
  /**
   * Calls an operation with the same checks and policy as its tool. Rejects with an `OperationError`. It acts as the
   * caller in the context that it is given, and otherwise as nobody.
   */
  execute: Execute;
  /** Whether the `mutations` option and the caller's scopes let this operation be sent. */
  allows: (operation: Operation, caller?: Caller) => boolean;
  /** Whether the `mutations` option lets a tool of this name change data. */
  allowsMutation: (toolName: string) => boolean;
}

export function createRuntime(options: RuntimeOptions): Runtime {
  const schema = optionsObject(forApiOf(options, runtimeOptions().shape));
  const api = createApi(parseOptions('createRuntime', schema, options));

  function callTool(tool: CallableTool, args: unknown, context: CallContext = {}): Promise<ToolResult> {
    if (!isTool(tool)) return Promise.resolve(errorResult(NOT_A_TOOL));
    return runTool(api, tool, asGiven(args), context).then(toToolResult);
  }

  return {
    callTool,
    defaultMcpHandler(tool) {
      if (!isTool(tool)) throw new TypeError(NOT_A_TOOL);
      return (args, sdkContext) => callTool(tool, args, contextFromSdk(sdkContext));
    },
    execute: createExecute(api),
    allows: (operation, caller = {}) => refusalOf(api, operation, caller) === undefined,
    allowsMutation: api.allowsMutation,
  };
}
