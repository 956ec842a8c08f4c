// A request, as it arrives and as it is resolved.
import type { JSONRPCRequest } from '@modelcontextprotocol/server';
import type { Caller } from '../../runtime/index.js';
import { asAbortSignal, asLightSignal, isObject, type LightSignal } from '../../support/index.js';
import { dropNulls } from '../absent.js';
import type { ResolvedCall, ServedTools } from '../tools/index.js';

/** What is used of a request. Node gives this much without a `Request`, which costs more than the rest of a call. */
export interface Inbound extends Pick<Request, 'method' | 'url' | 'headers'> {
  /** Gives `take` each chunk until it says false. The rest is left unread: to cancel it would close the connection. */
  readBody(take: (chunk: Uint8Array) => boolean): Promise<void>;
  /** Aborted if the client leaves or cancels before it has its answer. */
  signal: LightSignal;
  /** A `Request` does not tell it. */
  httpVersion?: string;
}

export function fromRequest(request: Request): Inbound {
  async function readBody(take: (chunk: Uint8Array) => boolean): Promise<void> {
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) if (!take(chunk)) return;
  }
  const { method, url, headers, signal } = request;
  return { method, url, headers, readBody, signal: asLightSignal(signal) };
}

export function toRequest({ method, url, headers, signal }: Inbound, init?: RequestInit): Request {
  const request = new Request(url, { method, headers, signal: asAbortSignal(signal), ...init });
  // On Node, a request that is collected no longer passes its signal on.
  signal.addEventListener('abort', () => request);
  return request;
}

export const HANDSHAKES = ['initialize', 'server/discover'];

/** One POST to an MCP route. Step-up, the fast path and the SDK's path all go by this. */
export interface ResolvedPost {
  request: Inbound;
  caller: Caller;
  /** Those of its route. */
  tools: ServedTools;
  body: unknown;
  /** The body, if it is one request, and so no batch, notification or response. */
  message: JSONRPCRequest | undefined;
  /** What that means, if it is a well-formed `tools/call`. */
  call: ResolvedCall | undefined;
}

export async function resolvePost(
  request: Inbound,
  caller: Caller,
  body: unknown,
  tools: ServedTools,
): Promise<ResolvedPost> {
  dropNulls(body);
  const message = isRequest(body) ? body : undefined;
  const { name, arguments: args = {} } = (message?.method === 'tools/call' && message.params) || {};
  const call = typeof name === 'string' && isObject(args) ? await tools.resolve(name, args, caller) : undefined;
  return { request, caller, tools, body, message, call };
}

export function isRequestId(value: unknown): boolean {
  return typeof value === 'string' || Number.isSafeInteger(value);
}

function isRequest(body: unknown): body is JSONRPCRequest {
  if (!isObject(body)) return false;
  const { jsonrpc, id, method, params = {} } = body;
  return jsonrpc === '2.0' && isRequestId(id) && typeof method === 'string' && isObject(params);
}
