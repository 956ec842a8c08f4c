import { isObject } from '../../support/index.js';
import { type Expiring, loadOnce } from './cache.js';
import type { UpstreamAuthSettings } from './options.js';
import { discover, ProviderError, type Reach, requestOptions } from './provider.js';
import { refusal } from './refusal.js';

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
    // The library's reader would hold an `id_token` to the rules of a sign-in, and nothing here uses one.
    const json: unknown = await response.json().catch(() => undefined);
    const answer = isObject(json) ? json : {};
    if (!response.ok) {
      const challenged = /\berror="(\w+)"/.exec(response.headers.get('www-authenticate') ?? '')?.[1];
      throw refusal(response.status, { error: challenged, ...answer }, clientSecret);
    }
    const { access_token: token, token_type, expires_in } = answer;
    // `fetch` would quote a token that cannot be a header's value in its error.
    if (!/^bearer$/i.test(String(token_type)) || typeof token !== 'string' || !/^[!-~]+$/.test(token)) {
      throw new ProviderError('its answer is not a bearer token');
    }
    const seconds = Number.parseFloat(String(expires_in));
    const lifetimeMs = (Number.isFinite(seconds) ? seconds : ASSUMED_LIFETIME_SECONDS) * 1000;
    const usableMs = lifetimeMs - Math.min(RENEWAL_MARGIN_MS, lifetimeMs / 2);
    return { value: `Bearer ${token}`, expiresAt: requestedAt + usableMs };
  };
}
