import type { ListToolsResult } from '@modelcontextprotocol/server';
import { forEachInSlices } from '../../support/index.js';
import type { Row } from './table.js';

/** One answer to `tools/list`, or nothing for a cursor that names no page. */
export async function pageOf(
  listed: readonly Row[],
  cursor: string | undefined,
  pageSize = Number.POSITIVE_INFINITY,
): Promise<ListToolsResult | undefined> {
  // A cursor is the name of its page's first tool, so it means the same to every process of a deployment.
  const start = cursor === undefined ? 0 : listed.findIndex(({ name }) => name === cursor);
  if (start < 0) return undefined;
  const next = listed[start + pageSize];
  const tools: ListToolsResult['tools'] = [];
  // The first list prints every tool's schemas.
  await forEachInSlices(listed.slice(start, start + pageSize), ({ listing }) => tools.push(listing()));
  return { tools, ...(next && { nextCursor: next.name }) };
}
