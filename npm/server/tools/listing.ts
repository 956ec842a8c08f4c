import { type ListToolsResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Caller } from '../../runtime/index.js';
import type { Settings } from '../settings.js';
import { isInScope, type ServedTool } from './served-tool.js';

/** Gives the function that answers `tools/list` with what one caller may call. */
export function createLister(
  allowed: readonly ServedTool[],
  { pageSize = Number.POSITIVE_INFINITY, listOutOfScope }: Settings,
): (caller: Caller, cursor: string | undefined) => ListToolsResult {
  return (caller, cursor) => {
    const visible = listOutOfScope ? allowed : allowed.filter((tool) => isInScope(tool, caller));
    // A cursor is the name of its page's first tool, so it means the same to every process of a deployment.
    const start = cursor === undefined ? 0 : visible.findIndex(({ name }) => name === cursor);
    if (start < 0) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid cursor. List from the start.');
    const next = visible[start + pageSize];
    return {
      tools: visible.slice(start, start + pageSize).map((tool) => tool.describe()),
      ...(next && { nextCursor: next.name }),
    };
  };
}
