import { isObject } from '../../support/index.js';
import type { CallContext, Caller } from '../operation/index.js';

interface AuthInfo {
  token?: string;
  clientId?: string;
  scopes?: string[];
  extra?: Record<string, unknown>;
}

type NodeHeaders = Record<string, string | string[] | undefined>;

interface Sdk1Context {
  requestId?: string | number;
  signal?: AbortSignal;
  _meta?: Record<string, unknown>;
  authInfo?: AuthInfo;
  requestInfo?: { headers: NodeHeaders };
}

interface Sdk2Context {
  mcpReq: { id?: string | number; signal?: AbortSignal; _meta?: Record<string, unknown> };
  http?: { authInfo?: AuthInfo; req?: { headers: Headers } };
}

/** Reads the second argument of a tool's handler, on MCP SDK 1 or 2. */
export function contextFromSdk(sdkContext: unknown): CallContext {
  if (!isObject(sdkContext)) return {};
  if ('mcpReq' in sdkContext) {
    const { mcpReq, http } = sdkContext as unknown as Sdk2Context;
    const caller = callerOf(http?.authInfo, http?.req?.headers);
    return { caller, signal: mcpReq.signal, meta: mcpReq._meta, requestId: mcpReq.id };
  }
  const { authInfo, requestInfo, signal, _meta, requestId } = sdkContext as Sdk1Context;
  return { caller: callerOf(authInfo, requestInfo && toHeaders(requestInfo.headers)), signal, meta: _meta, requestId };
}

function callerOf({ token, clientId, scopes, extra }: AuthInfo = {}, headers: Headers | undefined): Caller {
  return { headers, token, clientId, scopes, claims: isObject(extra?.claims) ? extra.claims : extra };
}

function toHeaders(given: NodeHeaders): Headers {
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(given)) {
    // `Headers` refuses HTTP/2's pseudo-headers.
    if (!name.startsWith(':')) for (const value of [values].flat()) headers.append(name, value);
  }
  return headers;
}
