// A proxy makes a loopback server public, and one that rewrites Host passes the Host check.
import { isLoopbackName } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import type { Inbound } from './inbound.js';
import { errorResponse } from './responses.js';

/** Each lists the clients that a proxy spoke for, or the hosts that they asked for. */
const FORWARDING_HEADERS = [
  'forwarded',
  'x-forwarded-for',
  'x-forwarded-host',
  'x-original-forwarded-for',
  'x-original-host',
  'x-real-ip',
  'x-client-ip',
  'x-cluster-client-ip',
  'x-envoy-external-address',
  'true-client-ip',
  'cf-connecting-ip',
  'fastly-client-ip',
  'fly-client-ip',
];

/** Takes a name or an address, with or without a port. */
export function isLoopback(host: string): boolean {
  const url = [`http://${host}`, `http://[${host}]`].find((text) => URL.canParse(text));
  const hostname = url ? new URL(url).hostname : '';
  return isLoopbackName(hostname) || hostname.endsWith('.localhost');
}

/** The 403 for a request from afar that nothing has checked. Frameworks add these headers to local requests too. */
export function refuseForwarded(
  { headers, httpVersion }: Inbound,
  { auth, allowUnauthenticated }: HandlerSettings,
): Response | undefined {
  if (auth || allowUnauthenticated) return undefined;
  const found = FORWARDING_HEADERS.find((name) => {
    const value = headers.get(name);
    return value && hostsIn(name, value).some((host) => host.trim() !== '' && !isLoopback(host.trim()));
  });
  // Before 1.29.7, a bare `proxy_pass` of nginx rewrites Host and adds no header, but speaks HTTP/1.0, as no MCP client does.
  if (!found && httpVersion !== '1.0') return undefined;
  const sign = found
    ? `The header "${found}" shows that a proxy passed this request on from beyond loopback`
    : 'This request came over HTTP/1.0, as those that nginx passes on do';
  return errorResponse(
    403,
    `${sign}, and the server has no \`auth\`. The server's owner can set \`auth\`, or ` +
      '`allowUnauthenticated: true` (--allow-unauthenticated) if something else guards it.',
  );
}

/** In `Forwarded`, they are RFC 7239's `for` and `host`. A quote ends at a separator, so it hides nothing appended. */
function hostsIn(name: string, value: string): string[] {
  if (name !== 'forwarded') return value.split(',');
  return Array.from(value.matchAll(/\b(?:for|host)="?([^";,]*)/gi), ([, host = '']) => host);
}
