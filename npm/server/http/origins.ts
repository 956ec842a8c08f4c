// The Origin check, and CORS for the origins that are listed.
import { isMetadataRequest } from '../auth/index.js';
import { LOOPBACK_NAMES } from './hosts.js';
import type { Inbound } from './inbound.js';
import { errorResponse, type Reply, toResponse } from './responses.js';

const PREFLIGHT_MAX_AGE_SECONDS = 600;

/** A request that has an Origin comes from a web page. */
export async function checkingOrigin(
  request: Inbound,
  allowedOrigins: readonly string[],
  respond: () => Promise<Reply>,
): Promise<Reply> {
  const origin = request.headers.get('origin');
  // The metadata is public, and has CORS headers of its own.
  if (!origin || isMetadataRequest(request)) return respond();
  if (!allowedOrigins.includes(origin)) {
    // A page on loopback passes, but gets no CORS headers, so a browser lets it call only its own origin.
    if (URL.canParse(origin) && LOOPBACK_NAMES.includes(new URL(origin).hostname)) return respond();
    return errorResponse(403, "This Origin is not allowed. The server's owner can add it to `allowedOrigins`.");
  }
  const response = request.method === 'OPTIONS' ? preflight(request) : toResponse(await respond());
  response.headers.set('access-control-allow-origin', origin);
  response.headers.set(
    'access-control-expose-headers',
    'www-authenticate, retry-after, mcp-protocol-version, mcp-session-id',
  );
  response.headers.append('vary', 'origin');
  return response;
}

function preflight(request: Inbound): Response {
  const headers = {
    'access-control-allow-methods': 'GET, POST, DELETE',
    // Any header may be bound to a variable or forwarded, so there is no fixed list.
    'access-control-allow-headers': request.headers.get('access-control-request-headers') ?? '',
    'access-control-max-age': String(PREFLIGHT_MAX_AGE_SECONDS),
    vary: 'access-control-request-headers',
  };
  return new Response(null, { status: 204, headers });
}
