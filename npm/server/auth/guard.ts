import type { AuthInfo } from '@modelcontextprotocol/server';
import type { Caller } from '../../runtime/call/index.js';
import { parseOptions } from '../../runtime/support/index.js';
import { type AuthSettings, scopeList } from './options.js';
import { ProviderError } from './provider.js';
import { describeResource } from './resource.js';
import { createVerifier, InvalidTokenError } from './verify.js';

export interface Guard {
  /** The protected-resource metadata, if that is what the request asks for. */
  metadata(request: Request): Response | undefined;
  /** The verified caller, or the answer to send instead: 401, 403, or 503 when the provider is down. */
  authenticate(request: Request): Promise<Caller | Response>;
  /** The 403 that tells a client to come back with `scopes`. Give it the request that was authenticated. */
  insufficientScope(request: Request, scopes: readonly string[]): Response;
  /** An authenticated caller in the SDK's terms, without which it enforces no `scopeChallenge`. */
  authInfo(request: Request, caller: Caller): AuthInfo;
  /** Makes a 403 of the SDK's name the scopes that `insufficientScope` would. Any other response is left as it is. */
  completeChallenge(request: Request, response: Response): Response;
}

interface OAuthFailure {
  error: 'invalid_token' | 'insufficient_scope';
  error_description: string;
}

const SCOPE_PARAMETER = /(?<=, scope=")[^"]*/;

export function createGuard(settings: AuthSettings, server: { scopesSupported: string[]; path: string }): Guard {
  const verify = createVerifier(settings);
  const required = settings.requiredScopes;
  const ofTools = parseOptions("A tool's scopes", scopeList(), server.scopesSupported);
  const supported = [...new Set([...required, ...ofTools])];
  const resource = describeResource(settings, server.path, supported);
  const grantedScopes = new WeakMap<Request, readonly string[]>();

  /** RFC 6750 gives no error code to a request that had no token. */
  function challenge(request: Request, status: 401 | 403, scopes: readonly string[], failure?: OAuthFailure): Response {
    const parameters = Object.entries({
      ...failure,
      ...(scopes.length > 0 && { scope: scopes.join(' ') }),
      resource_metadata: resource.metadataUrl(request),
    }).map(([name, value]) => `${name}="${value.replace(/["\\]/g, '\\$&')}"`);
    return Response.json(failure ?? { error_description: 'Send an access token as Authorization: Bearer' }, {
      status,
      headers: { 'www-authenticate': `Bearer ${parameters.join(', ')}`, 'cache-control': 'no-store' },
    });
  }

  /** A client may ask for exactly what the challenge names, and must not lose what it has by stepping up. */
  function stepUpScopes(request: Request, scopes: readonly string[]): string[] {
    const kept = (grantedScopes.get(request) ?? []).filter((scope) => supported.includes(scope));
    return [...new Set([...required, ...kept, ...scopes])];
  }

  function completeChallenge(request: Request, response: Response): Response {
    const header = response.status === 403 && response.headers.get('www-authenticate');
    if (!header) return response;
    const complete = (scopes: string): string => stepUpScopes(request, scopes.split(' ')).join(' ');
    response.headers.set('www-authenticate', header.replace(SCOPE_PARAMETER, complete));
    return response;
  }

  function authInfo(request: Request, { token = '', clientId = '', scopes = [], claims }: Caller): AuthInfo {
    const resourceMetadataUrl = resource.metadataUrl(request);
    const expiresAt = Number(claims?.exp);
    return { token, clientId, scopes: [...scopes], expiresAt, resourceMetadataUrl, extra: { claims } };
  }

  function insufficientScope(request: Request, scopes: readonly string[]): Response {
    return challenge(request, 403, stepUpScopes(request, scopes), {
      error: 'insufficient_scope',
      error_description: 'The token lacks a scope that this request needs',
    });
  }

  async function authenticate(request: Request): Promise<Caller | Response> {
    const token = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (!token) return challenge(request, 401, required);
    try {
      const caller = await verify(token);
      grantedScopes.set(request, caller.scopes ?? []);
      if (!required.every((scope) => caller.scopes?.includes(scope))) return insufficientScope(request, []);
      return { ...caller, headers: request.headers };
    } catch (error) {
      if (error instanceof ProviderError) return providerUnavailable(error);
      if (!(error instanceof InvalidTokenError)) throw error;
      return challenge(request, 401, required, { error: 'invalid_token', error_description: error.message });
    }
  }

  return { metadata: resource.metadata, authenticate, insufficientScope, authInfo, completeChallenge };
}

/** A 401 would make the client throw away a good token, and send its user to a provider that is down. */
function providerUnavailable({ message }: ProviderError): Response {
  return Response.json(
    { error: 'temporarily_unavailable', error_description: `The identity provider failed: ${message}` },
    { status: 503, headers: { 'retry-after': '5' } },
  );
}
