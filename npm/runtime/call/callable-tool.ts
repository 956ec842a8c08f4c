// The kinds of tool that a runtime calls. The explore entry makes some and the server takes them, through these types.
import { invalidArguments } from '../errors/index.js';
import type { Operation, ToolConfig, ToolDefinition } from '../module/types.js';
import type { JsonSchema, ResultData, Variables } from '../shape/index.js';

/** One of the tools that `explorerTools` gives. It has no fixed operation. */
export interface ExplorerTool {
  readonly name: string;
  /** The second argument of `registerTool`. */
  readonly config: ToolConfig;
  readonly inputJsonSchema: JsonSchema;
}

interface DocumentTool extends Partial<Pick<ToolDefinition, 'readArguments'>> {
  readonly name: string;
  readonly document: { readonly operation: Operation };
}

/** A generated tool, a root field's, or one of the explorer's. */
export type CallableTool = DocumentTool | ExplorerTool;

export interface PreparedCall {
  operation: Operation;
  variables: Variables;
  /** Awaited when the call gives its result and the API reported no errors. It must not reject. */
  onSuccess?: (() => Promise<void>) | undefined;
}

/** What a tool also has if it builds its request for each call. The policy and the checks go by what it builds. */
export interface Preparing {
  /** May throw an `OperationError`. */
  prepare(args: Variables): PreparedCall;
}

/** What a tool also has if it answers by itself, and sends nothing. */
export interface Answering {
  /** May throw an `OperationError`. */
  answer(args: Variables): ResultData | Promise<ResultData>;
}

export function isPreparing<Tool extends CallableTool>(tool: Tool): tool is Tool & Preparing {
  return 'prepare' in tool;
}

export function isAnswering<Tool extends CallableTool>(tool: Tool): tool is Tool & Answering {
  return 'answer' in tool;
}

export function prepareCall(tool: CallableTool, args: Variables): PreparedCall {
  if (isPreparing(tool)) return tool.prepare(args);
  if (!('document' in tool)) throw new TypeError(`${tool.name} is not a tool that graphql-codegen-mcp made.`);
  return { operation: tool.document.operation, variables: variablesOf(tool, args) };
}

/** It reads them anew even if an SDK's check just has, since a handler in between may have changed them. */
export function variablesOf(tool: DocumentTool, args: Variables): Variables {
  const { variables, problems } = tool.readArguments?.(args) ?? { variables: args, problems: [] };
  if (problems.length > 0) throw invalidArguments(tool.name, problems);
  return variables;
}
