import type { AuthInfo } from '@modelcontextprotocol/server';
import type { HttpClient } from '../../runtime/http/index.js';
import type { Caller } from '../../runtime/operation/index.js';
import { alternativesOf, meetsChoice, type ScopeChoice } from '../../support/index.js';
import { clientIdOf, InvalidTokenError } from './claims.js';
import type { AuthSettings, IssuerSettings } from './options.js';
import { ProviderError } from './provider.js';
import { configuredUrl, describeResource, type RequestHead } from './resource.js';
import { createScopes } from './scopes.js';
import { createVerifier } from './verify.js';

/** Each `caller` must be one that `authenticate` gave, or a copy of it. */
export interface Guard {
  /** The protected-resource metadata, if that is what the request asks for. */
  metadata(request: RequestHead): Response | undefined;
  /**
   * The verified caller, or the answer to send instead: 400, 401, 403, or 503 when the provider is down. A POST must
   * then pass `authorize`, so that one challenge names both `requiredScopes` and what its body needs.
   */
  authenticate(request: RequestHead): Promise<Caller | Response>;
  /** The 403 for a caller who lacks `requiredScopes` or what is `needed`. */
  authorize(request: RequestHead, caller: Caller, needed: readonly ScopeChoice[]): Response | undefined;
  /** The 401 for a token that is good here, but gives no access to the API any more. */
  signInAgain(request: RequestHead, caller: Caller, reason: string): Response;
  /** An authenticated caller in the SDK's terms, without which it enforces no `scopeChallenge`. */
  authInfo(request: RequestHead, caller: Caller): AuthInfo;
  /** Makes a 403 of the SDK's name the scopes that `authorize` would. Any other response is left as it is. */
  completeChallenge(caller: Caller, response: Response): Response;
}

interface OAuthFailure {
  error: 'invalid_request' | 'invalid_token' | 'insufficient_scope';
  error_description: string;
}

const SCOPE_PARAMETER = /(?<=, scope=")[^"]*/;

export function createGuard(
  settings: AuthSettings,
  server: { scopesSupported: ScopeChoice[]; path: string; httpClient: HttpClient },
): Guard {
  const verifier = createVerifier(settings, configuredUrl(settings, server.path), server.httpClient);
  const scopes = createScopes(settings, server.scopesSupported);
  const resource = describeResource(settings, server.path, scopes.supported);
  const issuersByClaims = new WeakMap<object, IssuerSettings>();
  const issuerOf = ({ claims = {} }: Caller): IssuerSettings => issuersByClaims.get(claims) as IssuerSettings;

  /** RFC 6750 gives no error code to a request that had no token. */
  function challenge(request: RequestHead, status: number, toAskFor: string[], failure?: OAuthFailure): Response {
    const parameters = Object.entries({
      ...failure,
      scope: toAskFor.join(' '),
      resource_metadata: resource.metadataUrl(request),
    }).flatMap(([name, value]) => (value ? `${name}="${value.replace(/["\\]/g, '\\$&')}"` : []));
    return Response.json(failure ?? { error_description: 'Send an access token as Authorization: Bearer' }, {
      status,
      headers: { 'www-authenticate': `Bearer ${parameters.join(', ') || 'realm="mcp"'}`, 'cache-control': 'no-store' },
    });
  }

  function invalidToken(request: RequestHead, issuer: IssuerSettings | undefined, reason: string): Response {
    return challenge(request, 401, scopes.toSignIn(issuer), { error: 'invalid_token', error_description: reason });
  }

  async function authenticate(request: RequestHead): Promise<Caller | Response> {
    const token = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (!token) return challenge(request, 401, scopes.toSignIn(undefined));
    if (/, *Bearer /i.test(token) || /[?&]access_token=/.test(request.url)) {
      const error_description = 'Send one access token, and only as Authorization: Bearer';
      return challenge(request, 400, [], { error: 'invalid_request', error_description });
    }

    const issuer = await verifier.issuerOf(token);
    try {
      const claims = await verifier.check(token, issuer);
      issuersByClaims.set(claims, issuer as IssuerSettings);
      const held = scopes.heldBy(claims, issuer as IssuerSettings);
      const caller = { token, claims, scopes: held, clientId: clientIdOf(claims), headers: request.headers as Headers };
      return request.method === 'POST' ? caller : (authorize(request, caller, []) ?? caller);
    } catch (error) {
      if (error instanceof ProviderError) return providerUnavailable(error);
      if (error instanceof InvalidTokenError) return invalidToken(request, issuer, error.message);
      throw error;
    }
  }

  function authorize(request: RequestHead, caller: Caller, needed: readonly ScopeChoice[]): Response | undefined {
    const isMet = (choice: ScopeChoice): boolean => meetsChoice(caller.scopes, choice);
    if (settings.requiredScopes.every(isMet) && needed.every(isMet)) return undefined;
    return (
      refuseForRoles(caller, needed) ??
      challenge(request, 403, toStepUp(caller, needed), {
        error: 'insufficient_scope',
        error_description: 'The token lacks a scope that this request needs',
      })
    );
  }

  /** It has no challenge, on which a client would sign in again for nothing. */
  function refuseForRoles(caller: Caller, needed: readonly ScopeChoice[]): Response | undefined {
    const roles = scopes.missingRoles(caller.scopes ?? [], needed).map((choice) => alternativesOf(choice).join(' or '));
    if (roles.length === 0) return undefined;
    const error_description = `This request needs ${[...new Set(roles)].join(', ')}. An administrator must grant that`;
    return Response.json({ error: 'access_denied', error_description }, { status: 403 });
  }

  function toStepUp(caller: Caller, needed: readonly ScopeChoice[]): string[] {
    return scopes.toStepUp(caller.claims ?? {}, issuerOf(caller), needed);
  }

  function completeChallenge(caller: Caller, response: Response): Response {
    const header = response.status === 403 && response.headers.get('www-authenticate');
    const needed = header && SCOPE_PARAMETER.exec(header)?.[0].split(' ');
    if (!needed) return response;
    const complete = (): string => toStepUp(caller, needed).join(' ');
    response.headers.set('www-authenticate', header.replace(SCOPE_PARAMETER, complete));
    return refuseForRoles(caller, needed) ?? response;
  }

  function authInfo(request: RequestHead, { token = '', clientId = '', scopes = [], claims }: Caller): AuthInfo {
    const resourceMetadataUrl = resource.metadataUrl(request);
    return {
      token,
      clientId,
      scopes: [...scopes],
      ...(typeof claims?.exp === 'number' && { expiresAt: claims.exp }),
      ...(resourceMetadataUrl && { resourceMetadataUrl }),
      extra: { claims },
    };
  }

  return {
    metadata: resource.metadata,
    authenticate,
    authorize,
    signInAgain: (request, caller, reason) => invalidToken(request, issuerOf(caller), reason),
    authInfo,
    completeChallenge,
  };
}

/** A 401 would make the client throw away a good token, and send its user to a provider that is down. */
function providerUnavailable({ message }: ProviderError): Response {
  return Response.json(
    { error: 'temporarily_unavailable', error_description: `The identity provider failed: ${message}` },
    { status: 503, headers: { 'retry-after': '5' } },
  );
}
