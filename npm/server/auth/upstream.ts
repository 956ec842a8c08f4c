import { type Caller, OperationError } from '../../runtime/index.js';
import { createCache } from './cache.js';
import type { AuthSettings, UpstreamAuthSettings } from './options.js';
import { ProviderError } from './provider.js';
import { createTokenClient, type TokenClient } from './token-client.js';

type TokenSource = (caller: Caller) => Promise<string>;

const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
const ACCESS_TOKEN = 'urn:ietf:params:oauth:token-type:access_token';

/** Gives the `authorization` header for a caller's requests to the API. A failure is an `OperationError`. */
export function createAuthorization(
  settings: UpstreamAuthSettings,
  auth: AuthSettings | undefined,
): (caller: Caller) => Promise<string> {
  const tokenFor = createTokenSource(settings, auth);
  return async (caller) => {
    try {
      return `Bearer ${await tokenFor(caller)}`;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      throw notSent(`The identity provider gave no token for the API (${settings.type}): ${error.message}.`);
    }
  };
}

function createTokenSource(settings: UpstreamAuthSettings, auth: AuthSettings | undefined): TokenSource {
  if (settings.type === 'client-credentials') return serviceAccount(createTokenClient(settings, auth?.issuer));
  if (!auth) throw new TypeError(`upstreamAuth '${settings.type}' acts for a verified caller, so it needs auth too.`);
  if (settings.type === 'passthrough') return async (caller) => tokenOf(caller);
  return tokenExchange(createTokenClient(settings, auth.issuer), settings.maxCachedTokens);
}

function serviceAccount(requestToken: TokenClient): TokenSource {
  const cache = createCache<string>(1);
  return () => cache('', () => requestToken('client_credentials'));
}

function tokenExchange(requestToken: TokenClient, maxCachedTokens: number): TokenSource {
  const cache = createCache<string>(maxCachedTokens);
  return async (caller) => {
    const token = tokenOf(caller);
    // The key is the whole token. A claim such as `sub` may be absent, or shared by tokens with different rights.
    return cache(token, () =>
      requestToken(TOKEN_EXCHANGE, {
        subject_token: token,
        subject_token_type: ACCESS_TOKEN,
        requested_token_type: ACCESS_TOKEN,
      }),
    );
  };
}

function tokenOf({ token }: Caller): string {
  if (!token) throw notSent('The API is called as the signed-in user, and this call has none.');
  return token;
}

function notSent(reason: string): OperationError {
  return new OperationError('credentials', `${reason} Nothing was sent to the API, and other arguments will not help.`);
}
