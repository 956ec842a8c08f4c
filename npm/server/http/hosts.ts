// The Host check, which stops a web page from reaching the server by pointing its own name at our address.
import { publicHostnames, type RequestHead } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import { errorResponse } from './responses.js';

export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}

/** Gives a function that returns the 403 for a request addressed to another name. */
export function createHostCheck({
  allowedHosts,
  auth,
}: HandlerSettings): (request: RequestHead) => Response | undefined {
  if (allowedHosts === 'any') return () => undefined;
  const hostnames = [...LOOPBACK_NAMES, ...(auth ? publicHostnames(auth) : []), ...allowedHosts];
  let lastAllowed: string | undefined;

  return (request) => {
    // A request that was built in code, or came over HTTP/2, has its host only in the URL.
    const host = request.headers.get('host') ?? new URL(request.url).host;
    if (host !== lastAllowed && hostnames.includes(hostnameOf(`http://${host}`))) lastAllowed = host;
    if (host === lastAllowed) return undefined;
    return errorResponse(403, "This Host is not allowed. The server's owner can add it to `allowedHosts`.");
  };
}
