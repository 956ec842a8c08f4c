// Whose token the API gets.
import { LruMap } from 'toad-cache';
import { type Caller, OperationError } from '../../runtime/index.js';
import type { Authorization, Remedy } from '../../runtime/transport/index.js';
import { createCache, type Expiring } from './cache.js';
import type { AuthSettings, UpstreamAuthSettings } from './options.js';
import { ProviderError, type Reach } from './provider.js';
import { type ClientSettings, createTokenClient } from './token-client.js';

/** A failure to give the header is an `OperationError`. */
export interface Upstream extends Authorization {
  /**
   * Exchanges the caller's token ahead of a call, while the answer can still be an HTTP 401. Gives the error if the
   * user must sign in again.
   */
  exchangeAhead?(caller: Caller): Promise<OperationError | undefined>;
  /** Whether the caller's token was refused in the middle of an earlier call. It says so once. */
  takeRefusal?(caller: Caller): boolean;
}

type ExchangeSettings = Extract<ClientSettings, { maxCachedTokens: number }>;

const ACCESS_TOKEN = 'urn:ietf:params:oauth:token-type:access_token';

const EXCHANGES = {
  'token-exchange': {
    grantType: 'urn:ietf:params:oauth:grant-type:token-exchange',
    parameters: (token: string) => ({
      subject_token: token,
      subject_token_type: ACCESS_TOKEN,
      requested_token_type: ACCESS_TOKEN,
    }),
  },
  'on-behalf-of': {
    grantType: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
    parameters: (token: string) => ({ assertion: token, requested_token_use: 'on_behalf_of' }),
  },
};

/** The provider's codes that blame the user's token or session. */
const USER_FAULT = /^(invalid_(grant|token)|(interaction|login|consent)_required)$/;

const MAX_REMEMBERED_REFUSALS = 1_000;

/** If the API refuses a new token too, renewing is no cure, and every call would cost the provider a request. */
const RENEWAL_PAUSE_MS = 10_000;

/** A call that has waited longer, as for a person's yes, may have outlived the token that was got ahead of it. */
const AHEAD_LIFE_MS = 1000;

export function createUpstream(
  settings: UpstreamAuthSettings & Pick<Reach, 'httpClient'>,
  auth: AuthSettings | undefined,
): Upstream {
  const issuers = new Set(auth?.issuers.flatMap(({ issuer }) => issuer ?? []));
  const soleIssuer = issuers.size === 1 ? [...issuers][0] : undefined;
  if (settings.type === 'client-credentials') return serviceAccount(settings, soleIssuer);
  if (!auth) throw new TypeError(`upstreamAuth '${settings.type}' acts for a verified caller, so it needs auth too.`);
  if (settings.type === 'passthrough') return passthrough();

  if (issuers.size > 1 && !settings.issuer) {
    throw new TypeError('`auth` has several issuers, so set upstreamAuth.issuer to the one that exchanges tokens.');
  }
  const issuer = settings.issuer ?? soleIssuer;
  // One of the callers' providers must not see another's tokens, or API keys. A service apart is there for them all.
  return exchange(settings, soleIssuer, issuer && issuers.has(issuer) ? issuer : undefined);
}

function serviceAccount(settings: ClientSettings, defaultIssuer: string | undefined): Upstream {
  const requestToken = createTokenClient(settings, defaultIssuer);
  const tokens = createTokenCache(1);
  return {
    header: () =>
      tokens
        .header('', () => requestToken('client_credentials'))
        .catch((error: unknown) => {
          throw noToken(settings, error);
        }),
    refused: (_, header, wasReplacement) => tokens.refused('', header, wasReplacement),
  };
}

function passthrough(): Upstream {
  const { remember, takeRefusal } = createRefusals();
  return {
    header: async (caller) => `Bearer ${tokenOf(caller)}`,
    refused(caller) {
      remember(caller);
      return 'sign-in';
    },
    takeRefusal,
  };
}

function exchange(settings: ExchangeSettings, defaultIssuer: string | undefined, onlyOf: string | undefined): Upstream {
  const requestToken = createTokenClient(settings, defaultIssuer);
  const { grantType, parameters } = EXCHANGES[settings.type];
  const tokens = createTokenCache(settings.maxCachedTokens);
  const { remember, takeRefusal } = createRefusals();
  /** So that a call does not wait for the provider a second time. */
  const gotAhead = new WeakMap<Caller, Expiring<Promise<string>>>();
  let hasWorked = false;

  /** RFC 8693 answers a bad token with `invalid_request`, which providers also give to a client that is set up wrongly. */
  const blamesUser = (error: unknown): error is ProviderError =>
    error instanceof ProviderError &&
    (USER_FAULT.test(error.code ?? '') || (hasWorked && error.code === 'invalid_request'));

  async function exchanged(caller: Caller): Promise<string> {
    const token = tokenOf(caller);
    if (onlyOf && caller.claims?.iss !== onlyOf) throw notSent(`This API takes only users who signed in at ${onlyOf}.`);
    // The key is the whole token. A claim such as `sub` may be absent, or shared by tokens with different rights.
    const header = await tokens.header(token, () => requestToken(grantType, parameters(token)));
    hasWorked = true;
    return header;
  }

  return {
    header(caller) {
      const ahead = gotAhead.get(caller);
      const header = ahead && Date.now() < ahead.expiresAt ? ahead.value : exchanged(caller);
      gotAhead.delete(caller);
      return header.catch((error: unknown) => {
        if (!blamesUser(error)) throw noToken(settings, error);
        remember(caller);
        throw mustSignIn(error);
      });
    },
    refused: (caller, header, wasReplacement) => tokens.refused(tokenOf(caller), header, wasReplacement),
    async exchangeAhead(caller) {
      const header = exchanged(caller);
      const refusal = await header.then(
        () => undefined,
        (error: unknown) => (blamesUser(error) ? mustSignIn(error) : undefined),
      );
      gotAhead.set(caller, { value: header, expiresAt: Date.now() + AHEAD_LIFE_MS });
      return refusal;
    },
    takeRefusal,
  };
}

interface TokenCache {
  header(key: string, request: () => Promise<Expiring<string>>): Promise<string>;
  refused(key: string, header: string, wasReplacement: boolean): Remedy;
}

function createTokenCache(maxTokens: number): TokenCache {
  const headers = createCache<string>(maxTokens);
  const pausedUntil = new LruMap<number>(Math.max(maxTokens, 1));
  return {
    header: (key, request) =>
      headers.get(key, async () => {
        const { value, expiresAt } = await request();
        return { value: `Bearer ${value}`, expiresAt };
      }),
    refused(key, header, wasReplacement) {
      if (wasReplacement) pausedUntil.set(key, Date.now() + RENEWAL_PAUSE_MS);
      if (Date.now() < (pausedUntil.get(key) ?? 0)) return 'none';
      headers.drop(key, header);
      return 'new-token';
    },
  };
}

/** A call that has begun cannot become an HTTP 401, since the client would send it again. The next request does. */
function createRefusals(): { remember(caller: Caller): void; takeRefusal(caller: Caller): boolean } {
  const refused = new LruMap<true>(MAX_REMEMBERED_REFUSALS);
  return {
    remember: (caller) => refused.set(tokenOf(caller), true),
    takeRefusal({ token = '' }) {
      if (refused.size === 0 || !refused.get(token)) return false;
      refused.delete(token);
      return true;
    },
  };
}

function tokenOf({ token }: Caller): string {
  if (!token) throw notSent('The API is called as the signed-in user, and this call has none.');
  return token;
}

function noToken({ type }: ClientSettings, error: unknown): unknown {
  if (!(error instanceof ProviderError)) return error;
  return notSent(`The identity provider gave no token for the API (${type}): ${error.message}.`);
}

function mustSignIn({ message }: ProviderError): OperationError {
  const what = `The identity provider no longer takes the user's token: ${message}.`;
  return new OperationError('credentials', `${what} The user must sign in again.`);
}

function notSent(reason: string): OperationError {
  return new OperationError('credentials', `${reason} Nothing was sent to the API, and other arguments will not help.`);
}
