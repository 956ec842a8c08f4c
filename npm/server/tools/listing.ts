import { type ListToolsResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Row } from './table.js';

export type Listable = Pick<Row, 'name' | 'listing'>;

/** One answer to `tools/list`. */
export function pageOf(
  listed: readonly Listable[],
  cursor: string | undefined,
  pageSize = Number.POSITIVE_INFINITY,
): ListToolsResult {
  // A cursor is the name of its page's first tool, so it means the same to every process of a deployment.
  const start = cursor === undefined ? 0 : listed.findIndex(({ name }) => name === cursor);
  if (start < 0) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid cursor. List from the start.');
  const next = listed[start + pageSize];
  return {
    tools: listed.slice(start, start + pageSize).map(({ listing }) => listing()),
    ...(next && { nextCursor: next.name }),
  };
}
