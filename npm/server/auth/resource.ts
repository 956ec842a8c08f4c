// The server as an OAuth protected resource (RFC 9728): its public URL, and the document that describes it.

import { type Claims, textsOf } from './claims.js';
import { type AuthSettings, issuerUrls } from './options.js';
import { httpUrl, withoutLastSlash } from './urls.js';

const WELL_KNOWN = '/.well-known/oauth-protected-resource';

/** All that the checks at the door read of a request. A `Request` is one. */
export interface RequestHead {
  method: string;
  /** Absolute. */
  url: string;
  headers: { get(name: string): string | null };
}

/** The MCP route, the names of the tool sets below it, and the one of those that is meant, if any. */
export interface Routes {
  path: string;
  sets: readonly string[];
  set?: string | undefined;
}

/**
 * A set is part of the server's resource, so that the provider need not know of it, unless `audience` lists its URL.
 * There is no metadata if clients have nowhere to sign in, as with API keys alone.
 */
export function describeResource(settings: AuthSettings, routes: Routes, scopes: readonly string[]) {
  const { path, set } = routes;
  const servers = issuerUrls(settings);
  const audiences = audiencesOf(settings);
  const own = set && audiences.find((audience) => setNamedBy(audience, settings, routes) === set);
  const others = audiences.filter((audience) => ![undefined, set].includes(setNamedBy(audience, settings, routes)));
  const configured = own ?? configuredUrl(settings, routes);
  const publicUrl = (request: RequestHead): string => configured ?? originOf(request) + path;
  const publicPath = (url: string): string => below(new URL(url).pathname, own ? undefined : set);
  // A proxy may or may not strip a prefix, and clients fall back to the bare well-known path.
  const paths = [below(path, set), ...(set ? [] : ['']), ...(configured ? [publicPath(configured)] : [])].map(
    metadataPath,
  );

  return {
    /** Whether `aud` names a set that is not this one, and nothing that would open this one. */
    isForOtherSet({ aud }: Claims): boolean {
      const named = others.length > 0 ? textsOf(aud).filter((name) => audiences.includes(name)) : [];
      return named.length > 0 && named.every((name) => others.includes(name));
    },
    metadataUrl(request: RequestHead): string | undefined {
      if (servers.length === 0) return undefined;
      const url = publicUrl(request);
      return new URL(url).origin + metadataPath(publicPath(url));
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

export function configuredUrl(settings: AuthSettings, routes: Routes): string | undefined {
  const isServer = (audience: string): boolean =>
    endsIn(audience, routes.path) && !setNamedBy(audience, settings, routes);
  return settings.resource ?? audiencesOf(settings).find(isServer);
}

function setNamedBy(audience: string, settings: AuthSettings, { path, sets }: Routes): string | undefined {
  const { resource } = settings;
  const name = withoutLastSlash(audience).replace(/.*\//, '');
  const isBelow = audience !== resource && endsIn(audience, below(path, name));
  if (sets.includes(name)) return isBelow || (resource && audience === below(resource, name)) ? name : undefined;
  // The tokens of a set that has been taken away must not start to open every path.
  return isBelow && path !== '/' && audiencesOf(settings).some((other) => other !== audience) ? name : undefined;
}

function endsIn(audience: string, path: string): boolean {
  const url = httpUrl(audience);
  return url !== undefined && withoutLastSlash(url.pathname).endsWith(withoutLastSlash(path));
}

function below(path: string, set: string | undefined): string {
  return set === undefined ? path : `${withoutLastSlash(path)}/${set}`;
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
