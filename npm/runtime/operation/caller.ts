import type { Context } from '@opentelemetry/api';
import type { Signal } from '../../support/index.js';
import { ANONYMOUS_OWNER, identifierOf, valueAt } from '../../support/index.js';
import type { Variables } from '../shape/index.js';

/** Who is calling a tool. On stdio, and in a call from your own code, nothing may be known. */
export interface Caller {
  /** The headers of the caller's HTTP request. */
  headers?: Headers | undefined;
  /** The caller's verified access token. It goes to the API only where an option says so. */
  token?: string | undefined;
  /** The claims of that token. */
  claims?: Record<string, unknown> | undefined;
  scopes?: readonly string[] | undefined;
  clientId?: string | undefined;
  /** It sent no token to a server that has `auth`, and so may call only public tools. */
  isAnonymous?: true | undefined;
  /** It signed in at a later one of several issuers, so a user of the first may have the same claims. */
  isOfOtherIssuer?: true | undefined;
}

/** What a call knows besides its arguments. */
export interface CallContext {
  caller?: Caller | undefined;
  /** Aborts the request to the API. */
  signal?: AbortSignal | undefined;
  /** The MCP request's `_meta`, which may hold `traceparent`, `tracestate` and `baggage`. */
  meta?: Record<string, unknown> | undefined;
  /** The MCP request's JSON-RPC id, for the tool's span. */
  requestId?: string | number | undefined;
}

/** A call that is part of another has that one's span as its parent. */
export interface InnerContext extends Omit<CallContext, 'signal'> {
  signal?: Signal | undefined;
  trace?: Context;
  /** Whether a view could show the result. */
  hasViews?: boolean | undefined;
  /** Absent unless the client has asked for progress. */
  progress?: ReportProgress | undefined;
}

/** How far a call has got. What is left out stays as it was last reported. */
export interface ProgressReport {
  progress?: number | undefined;
  total?: number | undefined;
  message?: string | undefined;
}

export type ReportProgress = (report: ProgressReport) => void;

/**
 * Tells callers apart: by issuer and subject, which outlast a renewed token, or else by the token. So a key may hold a
 * secret, and must be hashed before it leaves the process. All who are not signed in are one.
 */
export function callerKey({ claims, token, clientId }: Caller): string {
  const subject = identifierOf(claims?.sub);
  return JSON.stringify(subject ? [claims?.iss, subject] : [claims?.iss, null, token ?? [clientId, claims]]);
}

/** Whose share of a budget a call takes. It is empty where nobody signs in. */
export function ownerKey(caller: Caller): string {
  if (caller.isAnonymous) return ANONYMOUS_OWNER;
  return caller.claims || caller.token || caller.clientId ? callerKey(caller) : '';
}

/** A claim by its name, or by a path of names joined by dots. A name may hold dots itself, as a URL does. */
export function claimAt(claims: unknown, path: string): unknown {
  let found = valueAt(claims, [path]);
  for (let dot = path.indexOf('.'); found == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
    const inner = valueAt(claims, [path.slice(0, dot)]);
    if (inner !== undefined) found = claimAt(inner, path.slice(dot + 1));
  }
  return found;
}

/** A call with valid arguments, as the team's own functions are told of it. */
export interface CheckedCall {
  /** The tool's name. In a group's options it has no prefix. */
  tool: string;
  args: Variables;
  caller: Caller;
  /** Whether this call changes data. */
  mutates: boolean;
}
