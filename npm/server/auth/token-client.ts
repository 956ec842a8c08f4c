import { type Expiring, loadOnce } from './cache.js';
import type { UpstreamAuthSettings } from './options.js';
import { discover, ProviderError, type Reach, requestOptions } from './provider.js';

export type ClientSettings = Exclude<UpstreamAuthSettings, { type: 'passthrough' }> & Reach;

const ACCESS_TOKEN = 'urn:ietf:params:oauth:token-type:access_token';

/** What asks for a token of each type, given the user's. */
const GRANTS = {
  'client-credentials': () => ({ grant_type: 'client_credentials' }),
  'token-exchange': (token: string) => ({
    grant_type: 'urn:ietf:params:oauth:grant-type:token-exchange',
    subject_token: token,
    subject_token_type: ACCESS_TOKEN,
    requested_token_type: ACCESS_TOKEN,
  }),
  'on-behalf-of': (token: string) => ({
    grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
    assertion: token,
    requested_token_use: 'on_behalf_of',
  }),
};

const ASSUMED_LIFETIME_SECONDS = 60;
/** Longer than a call's default deadline, so that a token does not expire between retries. */
const RENEWAL_MARGIN_MS = 30_000;

/** The codes of RFC 6749, RFC 6750, RFC 8693 and OpenID Connect. Any other text from the provider might echo a secret. */
const ERROR_CODE =
  /^(invalid_(request|client|grant|scope|target|token)|(interaction|login|consent)_required|unauthorized_client|unsupported_grant_type|access_denied)$/;

/** Its function gives an `authorization` header, and the time at which to replace it. It rejects with a `ProviderError`. */
export function createTokenClient(
  settings: ClientSettings,
  issuer: string,
): (userToken: string) => Promise<Expiring<string>> {
  const { type, clientId, clientSecret, clientAuthentication, tokenEndpoint, audience, resource } = settings;
  const client = { client_id: clientId };
  const scope = settings.scopes.join(' ');
  const target = { ...(audience && { audience }), ...(resource && { resource }), ...(scope && { scope }) };
  const findEndpoint = loadOnce(async () => tokenEndpoint ?? discover(issuer, 'token_endpoint', settings));

  return async (userToken) => {
    const oauth = await import('oauth4webapi');
    const provider = { issuer, token_endpoint: await findEndpoint() };
    const sendSecret = clientAuthentication === 'client_secret_post' ? oauth.ClientSecretPost : oauth.ClientSecretBasic;
    const { grant_type, ...grant } = GRANTS[type](userToken);
    const requestedAt = Date.now();
    const response = await oauth.genericTokenEndpointRequest(
      provider,
      client,
      sendSecret(clientSecret),
      grant_type,
      { ...target, ...grant },
      requestOptions(oauth, settings),
    );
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
    return { value: `Bearer ${answer.access_token}`, expiresAt: requestedAt + usableMs };
  };
}
