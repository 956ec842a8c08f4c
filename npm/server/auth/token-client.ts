import { type Expiring, loadOnce } from './cache.js';
import type { UpstreamAuthSettings } from './options.js';
import { discoverEndpoint, ProviderError, type Reach, requestOptions, unreachable } from './provider.js';

/** Gives an access token, and the time at which to replace it. Rejects with a `ProviderError`. */
export type TokenClient = (grantType: string, parameters?: Record<string, string>) => Promise<Expiring<string>>;

const ASSUMED_LIFETIME_SECONDS = 60;
/** Longer than a call's default deadline, so that a token does not expire between retries. */
const RENEWAL_MARGIN_MS = 30_000;

/** The codes of RFC 6749, RFC 6750, RFC 8693 and OpenID Connect. Any other text from the provider might echo a secret. */
const ERROR_CODE =
  /^(invalid_(request|client|grant|scope|target|token)|(interaction|login|consent)_required|unauthorized_client|unsupported_grant_type|access_denied)$/;

const AUTHENTICATIONS = { client_secret_basic: 'ClientSecretBasic', client_secret_post: 'ClientSecretPost' } as const;

export type ClientSettings = Exclude<UpstreamAuthSettings, { type: 'passthrough' }> & Reach;

export function createTokenClient(settings: ClientSettings, defaultIssuer: string | undefined): TokenClient {
  const { clientId, clientSecret, clientAuthentication, tokenEndpoint } = settings;
  const client = { client_id: clientId };
  const target = targetParameters(settings);
  const endpoint = tokenEndpoint === undefined ? undefined : new URL(tokenEndpoint);
  const issuer = settings.issuer ?? defaultIssuer ?? endpoint?.origin;
  if (!issuer)
    throw new TypeError('`auth` names no single issuer, so set upstreamAuth.issuer or upstreamAuth.tokenEndpoint.');
  const findEndpoint = loadOnce(async () => endpoint ?? discoverEndpoint(issuer, 'token_endpoint', settings));

  return async (grantType, parameters) => {
    const oauth = await import('oauth4webapi');
    const provider = { issuer, token_endpoint: (await findEndpoint()).href };
    const requestedAt = Date.now();
    const response = await oauth
      .genericTokenEndpointRequest(
        provider,
        client,
        oauth[AUTHENTICATIONS[clientAuthentication]](clientSecret),
        grantType,
        { ...target, ...parameters },
        requestOptions(oauth, settings),
      )
      .catch(unreachable);
    const answer = await oauth.processGenericTokenEndpointResponse(provider, client, response).catch((error) => {
      if (response.ok) throw new ProviderError('its answer is not a bearer token');
      // The library reports a challenge in place of the body that came with it.
      const given =
        error instanceof oauth.WWWAuthenticateChallengeError ? error.cause[0]?.parameters.error : error.error;
      const code = ERROR_CODE.test(given) ? given : undefined;
      throw new ProviderError(`it answered HTTP ${response.status}${code ? ` ${code}` : ''}`, code);
    });
    // `fetch` would quote a token that cannot be a header's value in its error.
    if (answer.token_type !== 'bearer' || !/^[!-~]+$/.test(answer.access_token)) {
      throw new ProviderError('its answer is not a bearer token');
    }
    const lifetimeMs = (answer.expires_in ?? ASSUMED_LIFETIME_SECONDS) * 1000;
    const usableMs = lifetimeMs - Math.min(RENEWAL_MARGIN_MS, lifetimeMs / 2);
    return { value: answer.access_token, expiresAt: requestedAt + usableMs };
  };
}

function targetParameters({ audience, resource, scopes }: ClientSettings): Record<string, string> {
  const scope = scopes.join(' ');
  return { ...(audience && { audience }), ...(resource && { resource }), ...(scope && { scope }) };
}
