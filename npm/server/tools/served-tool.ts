import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { CallContext, Caller, JsonSchema, Problem, ToolResult, Variables } from '../../runtime/index.js';
import type { Group } from './group.js';

export interface ServedContext extends CallContext {
  caller: Caller;
  signal: AbortSignal;
}

/** One row of the server's table. Making it builds no schema. */
export interface ServedTool {
  /** With the group's prefix. */
  name: string;
  group: Group;
  scopes: readonly string[];
  /** By the operation's type or by `mutates`, never by annotations. */
  mutates: boolean;
  /** It mutates, and `mutations` does not allow it. */
  denied: boolean;
  /** The arguments are not yet checked. */
  needsConfirmation(args: Variables): boolean;
  isInputCut: boolean;
  isInputStrict: boolean;
  /** Unlike `describe`, it assembles no JSON Schema. */
  about(): { title?: string | undefined; description?: string | undefined };
  describe(): ListedTool;
  /** The input's JSON Schema, with nothing left out. */
  wholeInput(): JsonSchema;
  checkArguments(args: Variables): Problem[];
  /** What valid arguments mean, in no client's spelling. */
  readArguments(args: Variables): Variables;
  /** Checks the arguments, runs the tool and writes its audit record. It never throws. */
  run(args: Variables, context: ServedContext): Promise<ToolResult>;
}

export function isInScope({ scopes }: ServedTool, caller: Caller): boolean {
  return scopes.every((scope) => caller.scopes?.includes(scope));
}

/** Which tool calls it under `discovery: 'search'`. */
export function callToolFor({ mutates }: Pick<ServedTool, 'mutates'>): string {
  return mutates ? 'call_write_tool' : 'call_read_tool';
}
