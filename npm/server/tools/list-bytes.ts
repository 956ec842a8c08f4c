// A large API's list is megabytes of JSON that never changes, so it is written once.
import type { ListToolsResult, RequestId } from '@modelcontextprotocol/server';
import { concatBytes, forEachInSlices, memoized } from '../../support/index.js';

const encoder = new TextEncoder();
const COMMA = encoder.encode(',');

const bytesOf = memoized((listing: object) => encoder.encode(JSON.stringify(listing)));

/** Gives the whole JSON-RPC response, in parts. */
export type EncodeList = (id: RequestId, result: ListToolsResult) => Promise<Uint8Array[]>;

export function createListEncoder(): EncodeList {
  let last: { tools: object[]; bytes: Uint8Array } = { tools: [], bytes: new Uint8Array() };

  return async (id, { tools, ...rest }) => {
    if (tools.length !== last.tools.length || tools.some((tool, index) => tool !== last.tools[index])) {
      await forEachInSlices(tools, bytesOf);
      last = { tools, bytes: concatBytes(tools.flatMap((tool) => [COMMA, bytesOf(tool)]).slice(1)) };
    }
    const withNoTools = JSON.stringify({ jsonrpc: '2.0', id, result: { ...rest, tools: [] } });
    return [encoder.encode(withNoTools.slice(0, -']}}'.length)), last.bytes, encoder.encode(']}}')];
  };
}
