import type * as z from 'zod/v4';
import { type CallableTool, isTool } from '../runtime/call/index.js';
import type { CheckedCall } from '../runtime/operation/index.js';
import { checked, isTextList } from '../support/index.js';

/** What every major client accepts, which is less than MCP allows. */
const TOOL_NAME = /^[\w-]{1,64}$/;

/** Gives whether to ask the person, or the words to ask in. If it throws, the call is refused. */
export type ConfirmFunction = (call: CheckedCall) => boolean | string | Promise<boolean | string>;

/** Every allowed mutation, none, the tools with these names, or the calls that a function picks. */
export type ConfirmPolicy = boolean | readonly string[] | ConfirmFunction;

export function confirmPolicy(): z.ZodCustom<ConfirmPolicy, ConfirmPolicy> {
  const isPolicy = (value: unknown): boolean =>
    typeof value === 'boolean' || typeof value === 'function' || isTextList(value);
  return checked('true, false, a list of tool names or a function', isPolicy);
}

export function toolsOption(): z.ZodCustom<readonly CallableTool[], readonly CallableTool[]> {
  return checked(
    'a list of tools: generated ones, or those from toolsFromSchema, explorerTools or defineTool',
    (value) => Array.isArray(value) && value.every(isTool),
  );
}

/** `advice` says how to part two tools of one name. */
export function checkToolNames(tools: readonly { name: string }[], advice: string): void {
  const seen = new Set<string>();
  for (const { name } of tools) {
    if (!TOOL_NAME.test(name))
      throw new TypeError(`The tool name "${name}" must be 1 to 64 of A-Z, a-z, 0-9, _ and -.`);
    if (seen.has(name)) throw new TypeError(`Two tools are named ${name}. ${advice}`);
    seen.add(name);
  }
}
