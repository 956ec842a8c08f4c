import type { AuthInfo } from '@modelcontextprotocol/server';
import type { HttpClient } from '../../runtime/http/index.js';
import type { Caller } from '../../runtime/operation/index.js';
import { alternativesOf, meetsChoice, type ScopeChoice } from '../../support/index.js';
import { checkKeySets, requirePath } from './api-keys.js';
import { type Claims, clientIdOf, InvalidTokenError, unacceptedClaim } from './claims.js';
import { claimedIssuer, createJwtCheck } from './jwt.js';
import { type AuthSettings, type IssuerSettings, issuerUrls } from './options.js';
import { checkWithFunction } from './own-verify.js';
import { ProviderError } from './provider.js';
import { configuredUrl, describeResource, type RequestHead, type Routes } from './resource.js';
import { createScopes } from './scopes.js';

/** Each `caller` must be one that `authenticate` gave, or a copy of it. */
export type Guard = ReturnType<typeof createGuard>;

/** Its `check` rejects with an `InvalidTokenError` or a `ProviderError`. */
type Issuer = IssuerSettings & { check(token: string): Promise<Claims> };

interface OAuthFailure {
  error: 'invalid_request' | 'invalid_token' | 'insufficient_scope';
  error_description: string;
}

const SCOPE_PARAMETER = /(?<=, scope=")[^"]*/;

/** Gives the guard of the MCP route, or of a set's, whose tools need these scopes. */
export type GuardOf = (toolScopes: readonly ScopeChoice[], routes: Routes) => Guard;

/** The guards share the issuers' keys, and the tokens that are remembered. */
export function createGuards(
  settings: AuthSettings,
  { path, httpClient, toolSets = {} }: { path: string; httpClient: HttpClient; toolSets?: object | undefined },
): GuardOf {
  checkKeySets(settings.apiKeys ?? [], Object.keys(toolSets));
  const issuers = settings.issuers.map((entry): Issuer => {
    if (entry.verify) return { ...entry, check: (token) => checkWithFunction(entry, token) };
    return { ...entry, check: createJwtCheck({ ...entry, httpClient }, configuredUrl(settings, { path, sets: [] })) };
  });
  return (toolScopes, routes) => createGuard(settings, issuers, toolScopes, routes);
}

function createGuard(settings: AuthSettings, issuers: Issuer[], toolScopes: readonly ScopeChoice[], routes: Routes) {
  const scopes = createScopes(settings, toolScopes);
  const resource = describeResource(settings, routes, scopes.supported);
  const [firstIssuer] = issuerUrls(settings);

  /** The one that may accept a token with this `iss`. A JWT that its own issuer refuses gets no second chance. */
  function issuerOf(iss: unknown): Issuer | undefined {
    return issuers.find(({ issuer, verify }) => !verify && issuer === iss) ?? issuers.find(({ verify }) => verify);
  }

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

  /** The 401 for a request that has no token. */
  function signIn(request: RequestHead): Response {
    return challenge(request, 401, scopes.toSignIn);
  }

  /** The 401 for a token that is bad, or that gives no access to the API any more. */
  function signInAgain(request: RequestHead, reason: string): Response {
    return challenge(request, 401, scopes.toSignIn, { error: 'invalid_token', error_description: reason });
  }

  /**
   * The verified caller, or the answer to send instead: 400, 401, 403, or 503 when the provider is down. A POST must
   * then pass `authorize`, so that one challenge names both `requiredScopes` and what its body needs. With
   * `admitsAnonymous`, a request that has no credentials at all gives an anonymous caller, which the door must restrict.
   */
  async function authenticate(request: RequestHead, admitsAnonymous: boolean): Promise<Caller | Response> {
    const [headers, credentials] = [request.headers as Headers, request.headers.get('authorization')];
    const isInUrl = /[?&]access_token=/.test(request.url);
    if (admitsAnonymous && !credentials && !isInUrl) return { isAnonymous: true, headers };
    const token = /^Bearer +(.+)$/i.exec(credentials ?? '')?.[1];
    if (!token) return signIn(request);
    if (/, *Bearer /i.test(token) || isInUrl) {
      const error_description = 'Send one access token, and only as Authorization: Bearer';
      return challenge(request, 400, [], { error: 'invalid_request', error_description });
    }

    try {
      const issuer = issuers.length === 1 ? issuers[0] : issuerOf(await claimedIssuer(token));
      if (!issuer) throw unacceptedClaim('iss');
      const claims = await issuer.check(token);
      // Such a token is good only with a proof of possession (DPoP, mutual TLS), which nothing here checks.
      if (claims.cnf !== undefined) throw new InvalidTokenError('The token is bound to a key, so is no bearer token');
      if (resource.isForOtherSet(claims))
        throw new InvalidTokenError('The token is only for another path of this server');
      if (settings.apiKeys && issuer.verify) requirePath(settings.apiKeys, token, routes.set);
      const held = scopes.heldBy(claims, issuer);
      const caller: Caller = { token, claims, scopes: held, clientId: clientIdOf(claims), headers };
      if (issuer.issuer && issuer.issuer !== firstIssuer && !issuer.sharesUsers) caller.isOfOtherIssuer = true;
      return request.method === 'POST' ? caller : (authorize(request, caller, []) ?? caller);
    } catch (error) {
      if (error instanceof ProviderError) return providerUnavailable(error);
      if (error instanceof InvalidTokenError) return signInAgain(request, error.message);
      throw error;
    }
  }

  /** The 403 for a caller who lacks `requiredScopes` or what is `needed`. */
  function authorize(request: RequestHead, caller: Caller, needed: readonly ScopeChoice[]): Response | undefined {
    const lacking = [...settings.requiredScopes, ...needed].filter((choice) => !meetsChoice(caller.scopes, choice));
    if (lacking.length === 0) return undefined;
    const roles = scopes.onlyRoles(lacking);
    if (roles.length > 0) return refuseForRoles(roles);
    return challenge(request, 403, toStepUp(caller, lacking), {
      error: 'insufficient_scope',
      error_description: 'The token lacks a scope that this request needs',
    });
  }

  function toStepUp({ claims = {} }: Caller, lacking: readonly ScopeChoice[]): string[] {
    return scopes.toStepUp(claims, issuerOf(claims.iss) as Issuer, lacking);
  }

  /** Makes a 403 of the SDK's name the scopes that `authorize` would. Any other response is left as it is. */
  function completeChallenge(caller: Caller, response: Response): Response {
    const header = response.status === 403 && response.headers.get('www-authenticate');
    const needed = header && SCOPE_PARAMETER.exec(header)?.[0].split(' ');
    if (!needed) return response;
    scopes.learn(needed);
    const lacking = needed.filter((scope) => !meetsChoice(caller.scopes, scope));
    const roles = scopes.onlyRoles(lacking);
    if (roles.length > 0) return refuseForRoles(roles);
    const complete = (): string => toStepUp(caller, lacking).join(' ');
    response.headers.set('www-authenticate', header.replace(SCOPE_PARAMETER, complete));
    return response;
  }

  /** An authenticated caller in the SDK's terms, without which it enforces no `scopeChallenge`. */
  function authInfo(request: RequestHead, { token = '', clientId = '', scopes = [], claims }: Caller): AuthInfo {
    const expiresAt = claims?.exp as number | undefined;
    const resourceMetadataUrl = resource.metadataUrl(request);
    return { token, clientId, scopes: [...scopes], expiresAt, resourceMetadataUrl, extra: { claims } };
  }

  const [metadata, scopesToOpen] = [resource.metadata, scopes.toOpen];
  return { metadata, scopesToOpen, authenticate, authorize, signIn, signInAgain, authInfo, completeChallenge };
}

/** It has no challenge, on which a client would sign in again for nothing. */
function refuseForRoles(choices: ScopeChoice[]): Response {
  const roles = new Set(choices.map((choice) => alternativesOf(choice).join(' or ')));
  const error_description = `This request needs ${[...roles].join(', ')}. An administrator must grant that`;
  return Response.json({ error: 'access_denied', error_description }, { status: 403 });
}

/** A 401 would make the client throw away a good token, and send its user to a provider that is down. */
function providerUnavailable({ message }: ProviderError): Response {
  return Response.json(
    { error: 'temporarily_unavailable', error_description: `The identity provider failed: ${message}` },
    { status: 503, headers: { 'retry-after': '5' } },
  );
}
