// The server as an OAuth protected resource (RFC 9728): its public URL, and the document that describes it.

import type { AuthSettings } from './options.js';
import { httpUrl } from './urls.js';

const WELL_KNOWN = '/.well-known/oauth-protected-resource';

export interface ProtectedResource {
  metadataUrl(request: Request): string;
  metadata(request: Request): Response | undefined;
}

export function describeResource(settings: AuthSettings, path: string, scopes: readonly string[]): ProtectedResource {
  const configured = configuredUrl(settings, path);
  const publicUrl = (request: Request): string => configured ?? originOf(request) + path;
  // A proxy may or may not strip a prefix, and clients fall back to the bare well-known path.
  const paths = ['', path, configured ? new URL(configured).pathname : ''].map(metadataPath);

  return {
    metadataUrl(request) {
      const { origin, pathname } = new URL(publicUrl(request));
      return origin + metadataPath(pathname);
    },
    metadata(request) {
      if (!paths.includes(withoutLastSlash(new URL(request.url).pathname))) return undefined;
      return publicDocument(request, {
        resource: publicUrl(request),
        authorization_servers: [settings.issuer],
        bearer_methods_supported: ['header'],
        ...(scopes.length > 0 && { scopes_supported: scopes }),
      });
    },
  };
}

function configuredUrl({ resource, audience }: AuthSettings, path: string): string | undefined {
  const endsInPath = (name: string): boolean => {
    const url = httpUrl(name);
    return url !== undefined && withoutLastSlash(url.pathname).endsWith(withoutLastSlash(path));
  };
  return resource ?? audience.find(endsInPath);
}

/** The server checks Host, but anyone can write X-Forwarded-Host. A proxy may only say that it ended TLS. */
function originOf(request: Request): string {
  const { host, origin } = new URL(request.url);
  return /^https\b/i.test(request.headers.get('x-forwarded-proto') ?? '') ? new URL(`https://${host}`).origin : origin;
}

/** It holds no secret, and a client in a browser has to read it before it can sign in. */
function publicDocument({ method }: Request, document: object): Response {
  const headers = { 'access-control-allow-origin': '*', allow: 'GET, HEAD, OPTIONS' };
  if (method === 'GET') return Response.json(document, { headers });
  if (method === 'HEAD') return new Response(null, { headers: { ...headers, 'content-type': 'application/json' } });
  if (method !== 'OPTIONS') return new Response(null, { status: 405, headers });
  return new Response(null, { status: 204, headers: { ...headers, 'access-control-allow-headers': '*' } });
}

function metadataPath(path: string): string {
  return WELL_KNOWN + withoutLastSlash(path);
}

function withoutLastSlash(path: string): string {
  return path.replace(/\/$/, '');
}
