// The Host check, which stops a web page from reaching the server by pointing its own name at our address.
import { publicHostnames } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import type { Inbound } from './inbound.js';
import { errorResponse } from './responses.js';

export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Gives a function that returns the 403 for a request addressed to another name. */
export function createHostCheck({ allowedHosts, auth }: HandlerSettings): (request: Inbound) => Response | undefined {
  if (allowedHosts === 'any') return () => undefined;
  const hostnames = [...LOOPBACK_NAMES, ...(auth ? publicHostnames(auth) : []), ...allowedHosts];

  return ({ headers, url }) => {
    // A request that was built in code, or came over HTTP/2, has its host only in the URL.
    const host = headers.get('host') ?? new URL(url).host;
    if (hostnames.includes(host.toLowerCase().replace(/:\d*$/, ''))) return undefined;
    return errorResponse(403, "This Host is not allowed. The server's owner can add it to `allowedHosts`.");
  };
}
