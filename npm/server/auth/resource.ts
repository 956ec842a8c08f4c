// The server as an OAuth protected resource (RFC 9728): its public URL, and the document that describes it.

import { type AuthSettings, issuerUrls } from './options.js';
import { httpUrl } from './urls.js';

const WELL_KNOWN = '/.well-known/oauth-protected-resource';

/** All that the checks at the door read of a request. A `Request` is one. */
export interface RequestHead {
  method: string;
  /** Absolute. */
  url: string;
  headers: { get(name: string): string | null };
}

/** There is no metadata if clients have nowhere to sign in, as with API keys alone. */
export function describeResource(settings: AuthSettings, path: string, scopes: readonly string[]) {
  const servers = issuerUrls(settings);
  const configured = configuredUrl(settings, path);
  const publicUrl = (request: RequestHead): string => configured ?? originOf(request) + path;
  // A proxy may or may not strip a prefix, and clients fall back to the bare well-known path.
  const paths = ['', path, configured ? new URL(configured).pathname : ''].map(metadataPath);

  return {
    metadataUrl(request: RequestHead): string | undefined {
      if (servers.length === 0) return undefined;
      const { origin, pathname } = new URL(publicUrl(request));
      return origin + metadataPath(pathname);
    },
    /** The document, if that is what the request asks for. */
    metadata(request: RequestHead): Response | undefined {
      if (servers.length === 0 || !paths.includes(withoutLastSlash(new URL(request.url).pathname))) return undefined;
      return publicDocument(request, {
        resource: publicUrl(request),
        authorization_servers: servers,
        bearer_methods_supported: ['header'],
        ...(scopes.length > 0 && { scopes_supported: scopes }),
      });
    },
  };
}

export function isMetadataRequest({ url }: RequestHead): boolean {
  return `${new URL(url).pathname}/`.startsWith(`${WELL_KNOWN}/`);
}

/** The hosts by which `auth` names the server. */
export function publicHostnames(settings: AuthSettings): string[] {
  return [settings.resource, ...audiencesOf(settings)].flatMap((name) => httpUrl(name)?.hostname ?? []);
}

export function configuredUrl(settings: AuthSettings, path: string): string | undefined {
  const endsInPath = (name: string): boolean => {
    const url = httpUrl(name);
    return url !== undefined && withoutLastSlash(url.pathname).endsWith(withoutLastSlash(path));
  };
  return settings.resource ?? audiencesOf(settings).find(endsInPath);
}

function audiencesOf({ issuers }: AuthSettings): string[] {
  return issuers.flatMap(({ audience }) => audience ?? []);
}

/** The server checks Host, but anyone can write X-Forwarded-Host. A proxy may only say that it ended TLS. */
function originOf(request: RequestHead): string {
  const { protocol, host } = new URL(request.url);
  const scheme = /^https\b/i.test(request.headers.get('x-forwarded-proto') ?? '') ? 'https:' : protocol;
  // Next.js puts the address that it listens on in the URL.
  return (httpUrl(`${scheme}//${request.headers.get('host') ?? host}`) ?? new URL(`${scheme}//${host}`)).origin;
}

/** It holds no secret, and a client in a browser has to read it before it can sign in. */
function publicDocument({ method }: RequestHead, document: object): Response {
  const headers = { 'access-control-allow-origin': '*', allow: 'GET, HEAD, OPTIONS' };
  if (method === 'GET' || method === 'HEAD') return Response.json(document, { headers });
  const preflight = { status: 204, headers: { ...headers, 'access-control-allow-headers': '*, authorization' } };
  return new Response(null, method === 'OPTIONS' ? preflight : { status: 405, headers });
}

function metadataPath(path: string): string {
  return WELL_KNOWN + withoutLastSlash(path);
}

function withoutLastSlash(path: string): string {
  return path.replace(/\/$/, '');
}
