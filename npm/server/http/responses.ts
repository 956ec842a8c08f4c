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
export async function withRequestId(response: Response, id: RequestId | undefined): Promise<Response> {
  if (response.ok || !isJsonContentType(response.headers.get('content-type'))) return response;
  const body = parseJson(await response.clone().text());
  if (!isObject(body) || !body.jsonrpc || body.id != null) return response;
  response.headers.delete('content-length');
  return new Response(JSON.stringify({ ...body, id }), response);
}

/** A list is the JSON body of a 200. Node sends it without naming `Response`, which would load all of its `fetch`. */
export type Reply = Response | [string] | Uint8Array[];

export function toResponse(reply: Reply): Response {
  if (!Array.isArray(reply)) return reply;
  const body = typeof reply[0] === 'string' ? reply[0] : concatBytes(reply as Uint8Array[]);
  return new Response(body, { headers: { 'content-type': 'application/json' } });
}

/** Each gives back something that a call holds. */
export type Releases = (() => void)[];

/** The SDK starts its event stream while the call still runs. The copy takes all of it, whether or not anyone reads. */
export function releaseAfter(reply: Reply, releases: Releases): Reply {
  const end = (): void => releases.forEach((release) => void release());
  if (releases.length === 0 || Array.isArray(reply) || !reply.body) {
    end();
    return reply;
  }
  const { readable, writable } = new TransformStream({}, {}, { highWaterMark: Number.POSITIVE_INFINITY });
  reply.body.pipeTo(writable).then(end, end);
  return new Response(readable, reply);
}
