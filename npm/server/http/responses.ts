import type { RequestId } from '@modelcontextprotocol/server';
import { concatBytes, isObject, parseJson } from '../../support/index.js';

/** The code that the SDK's transports give to a request that they turn away. */
const REFUSED = -32000;

export const PARSE_ERROR = -32700;

/** An HTTP error with a body that MCP clients can show. */
export function errorResponse(status: number, message: string, code: number = REFUSED): Response {
  return Response.json({ jsonrpc: '2.0', error: { code, message } }, { status });
}

/** What a request that was cancelled gets. */
export function noAnswer(): Response {
  return new Response('', { headers: { 'content-type': 'text/event-stream' } });
}

export function isJsonContentType(header: string | null): boolean {
  return /^application\/json\s*(;[^,]*)?$/i.test(header ?? '');
}

/** MCP has no `id: null`, which the SDK writes: an error has its request's id, or none if that cannot be read. */
export async function withRequestId(response: Response, id?: RequestId): Promise<Response> {
  if (response.ok || !isJsonContentType(response.headers.get('content-type'))) return response;
  const body = parseJson(await response.clone().text());
  if (!isObject(body) || !body.jsonrpc || body.id != null) return response;
  response.headers.delete('content-length');
  return new Response(JSON.stringify({ ...body, id }), response);
}

/** Anything but a `Response` is the JSON body of a 200, which Node can send without a web stream. */
export type Reply = Response | string | Uint8Array[];

export function toResponse(reply: Reply): Response {
  if (reply instanceof Response) return reply;
  const body = typeof reply === 'string' ? reply : concatBytes(reply);
  return new Response(body, { headers: { 'content-type': 'application/json' } });
}
