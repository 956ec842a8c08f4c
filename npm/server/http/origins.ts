// The Origin check, and CORS for the origins that are listed.

import { isMetadataRequest, type RequestHead } from '../auth/index.js';
import { hostnameOf, LOOPBACK_NAMES } from './hosts.js';
import type { Inbound } from './inbound.js';
import { errorResponse, type Reply, toResponse } from './responses.js';

type Respond = (inbound: Inbound) => Promise<Reply>;

const PREFLIGHT_MAX_AGE_SECONDS = 600;

/** For a request that has an Origin, and so comes from a web page. */
export async function answerPage(
  inbound: Inbound,
  origin: string,
  allowedOrigins: readonly string[],
  respond: Respond,
): Promise<Reply> {
  const { request } = inbound;
  // The metadata is public, and has CORS headers of its own.
  if (isMetadataRequest(request)) return respond(inbound);
  if (!allowedOrigins.includes(origin)) {
    // A page on loopback passes, but gets no CORS headers, so a browser lets it call only its own origin.
    if (LOOPBACK_NAMES.includes(hostnameOf(origin))) return respond(inbound);
    return errorResponse(403, "This Origin is not allowed. The server's owner can add it to `allowedOrigins`.");
  }
  const response = request.method === 'OPTIONS' ? preflight(request) : toResponse(await respond(inbound));
  response.headers.set('access-control-allow-origin', origin);
  response.headers.set(
    'access-control-expose-headers',
    'www-authenticate, retry-after, mcp-protocol-version, mcp-session-id',
  );
  response.headers.append('vary', 'origin');
  return response;
}

function preflight(request: RequestHead): Response {
  const headers = {
    'access-control-allow-methods': 'GET, POST, DELETE',
    // Any header may be bound to a variable or forwarded, so there is no fixed list.
    'access-control-allow-headers': request.headers.get('access-control-request-headers') ?? '',
    'access-control-max-age': String(PREFLIGHT_MAX_AGE_SECONDS),
    vary: 'access-control-request-headers',
  };
  return new Response(null, { status: 204, headers });
}
