import type { Caller } from '../../runtime/call/index.js';
import { OperationError } from '../../runtime/errors/index.js';
import { checkInteger, checkKeys } from '../../runtime/support/index.js';
import { createCache } from './cache.js';
import {
  type AuthOptions,
  type ClientCredentialsOptions,
  type TokenExchangeOptions,
  UPSTREAM_AUTH_KEYS,
  type UpstreamAuthOptions,
} from './options.js';
import { ProviderError } from './provider.js';
import { createTokenClient } from './token-client.js';

type TokenSource = (caller: Caller) => Promise<string>;

const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
const ACCESS_TOKEN = 'urn:ietf:params:oauth:token-type:access_token';

/** Gives the `authorization` header for a caller's requests to the API. A failure is an `OperationError`. */
export function createUpstreamHeaders(
  options: UpstreamAuthOptions,
  auth: AuthOptions | undefined,
): (caller: Caller) => Promise<Record<string, string>> {
  checkUpstreamKeys(options);
  const tokenFor = createTokenSource(options, auth);
  return async (caller) => {
    try {
      return { authorization: `Bearer ${await tokenFor(caller)}` };
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      throw notSent(`The identity provider gave no token for the API (${options.type}): ${error.message}.`);
    }
  };
}

function checkUpstreamKeys(options: UpstreamAuthOptions): void {
  const ofAnyType = Object.assign({}, ...Object.values(UPSTREAM_AUTH_KEYS));
  checkKeys('upstreamAuth', options, ofAnyType);
  if (!Object.hasOwn(UPSTREAM_AUTH_KEYS, options.type)) {
    throw new TypeError("upstreamAuth.type must be 'client-credentials', 'token-exchange' or 'passthrough'.");
  }
  const advice = `has no effect with the type '${options.type}'.`;
  checkKeys('upstreamAuth', options, UPSTREAM_AUTH_KEYS[options.type], [{ keys: ofAnyType, advice }]);
}

function createTokenSource(options: UpstreamAuthOptions, auth: AuthOptions | undefined): TokenSource {
  if (options.type === 'client-credentials') return serviceAccount(options, auth);
  if (!auth) throw new TypeError(`upstreamAuth '${options.type}' acts for a verified caller, so it needs auth too.`);
  return options.type === 'token-exchange' ? tokenExchange(options, auth) : async (caller) => tokenOf(caller);
}

function serviceAccount(options: ClientCredentialsOptions, auth: AuthOptions | undefined): TokenSource {
  const requestToken = createTokenClient(options, auth?.issuer);
  const cache = createCache<string>(1);
  return () => cache('', () => requestToken('client_credentials'));
}

function tokenExchange(options: TokenExchangeOptions, auth: AuthOptions): TokenSource {
  const requestToken = createTokenClient(options, auth.issuer);
  const cache = createCache<string>(checkInteger('upstreamAuth.maxCachedTokens', options.maxCachedTokens ?? 1_000, 0));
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
