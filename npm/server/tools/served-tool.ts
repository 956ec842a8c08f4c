import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { CallContext, Caller, Problem, ToolResult, Variables } from '../../runtime/index.js';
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
  /** It mutates, and `mutations` does not allow it. */
  denied: boolean;
  needsConfirmation: boolean;
  describe(): ListedTool;
  checkArguments(args: Variables): Problem[];
  /** Checks the arguments, runs the tool and writes its audit record. It never throws. */
  run(args: Variables, context: ServedContext): Promise<ToolResult>;
}

export function isInScope({ scopes }: ServedTool, caller: Caller): boolean {
  return scopes.every((scope) => caller.scopes?.includes(scope));
}
