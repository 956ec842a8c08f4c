import { checkTimeout } from '../../runtime/support/index.js';
import { type Expiring, loadOnce } from './cache.js';
import { checkProviderUrl, checkScopes, checkText } from './check-options.js';
import type { OAuthClientOptions } from './options.js';
import { DEFAULT_TIMEOUT_MS, discoverEndpoint, ProviderError, unreachable } from './provider.js';

/** Gives an access token, and the time at which to replace it. Rejects with a `ProviderError`. */
export type TokenClient = (grantType: string, parameters?: Record<string, string>) => Promise<Expiring<string>>;

const ASSUMED_LIFETIME_SECONDS = 60;
/** Longer than a call's default deadline, so that a token does not expire between retries. */
const RENEWAL_MARGIN_MS = 30_000;

/** The codes of RFC 6749 and RFC 8693. Any other text from the provider might echo a secret. */
const ERROR_CODE =
  /^(invalid_(request|client|grant|scope|target)|unauthorized_client|unsupported_grant_type|access_denied)$/;

export function createTokenClient(options: OAuthClientOptions, defaultIssuer: string | undefined): TokenClient {
  const client = { client_id: checkText('upstreamAuth.clientId', options.clientId) };
  const secret = checkText('upstreamAuth.clientSecret', options.clientSecret);
  const method = authenticationMethod(options);
  const timeoutMs = checkTimeout('upstreamAuth.timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const target = targetParameters(options);
  const endpoint =
    options.tokenEndpoint === undefined
      ? undefined
      : checkProviderUrl('upstreamAuth.tokenEndpoint', options.tokenEndpoint);
  const issuerName = options.issuer ?? defaultIssuer ?? endpoint?.origin ?? '';
  const issuer = checkProviderUrl('upstreamAuth.issuer', issuerName);
  const findEndpoint = loadOnce(async () => endpoint ?? discoverEndpoint(issuer, 'token_endpoint', timeoutMs));

  return async (grantType, parameters) => {
    const oauth = await import('oauth4webapi');
    const provider = { issuer: issuerName, token_endpoint: (await findEndpoint()).href };
    const requestedAt = Date.now();
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await oauth
      .genericTokenEndpointRequest(
        provider,
        client,
        oauth[method](secret),
        grantType,
        { ...target, ...parameters },
        // Plain HTTP has already been kept to loopback.
        { signal, [oauth.allowInsecureRequests]: true },
      )
      .catch(unreachable);
    const answer = await oauth.processGenericTokenEndpointResponse(provider, client, response).catch((error) => {
      if (signal.aborted) unreachable(signal.reason);
      if (response.ok) throw new ProviderError('its answer is not a bearer token');
      // The library reports a challenge in place of the body that came with it.
      const code =
        error instanceof oauth.WWWAuthenticateChallengeError ? error.cause[0]?.parameters.error : error.error;
      throw new ProviderError(`it answered HTTP ${response.status}${ERROR_CODE.test(code) ? ` ${code}` : ''}`);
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

function authenticationMethod({
  clientAuthentication = 'client_secret_basic',
}: OAuthClientOptions): 'ClientSecretBasic' | 'ClientSecretPost' {
  if (clientAuthentication === 'client_secret_basic') return 'ClientSecretBasic';
  if (clientAuthentication === 'client_secret_post') return 'ClientSecretPost';
  throw new TypeError("upstreamAuth.clientAuthentication must be 'client_secret_basic' or 'client_secret_post'.");
}

function targetParameters({ audience, resource, scopes }: OAuthClientOptions): Record<string, string> {
  const scope = checkScopes('upstreamAuth.scopes', scopes).join(' ');
  return { ...(audience && { audience }), ...(resource && { resource }), ...(scope && { scope }) };
}
