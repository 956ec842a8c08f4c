// Whose token the API gets.
import { LruMap } from 'toad-cache';
import { type Caller, OperationError } from '../../runtime/index.js';
import type { Authorization } from '../../runtime/transport/index.js';
import { log } from '../../support/index.js';
import { createCache, type Expiring } from './cache.js';
import { type AuthSettings, issuerUrls, type UpstreamAuthSettings } from './options.js';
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
  takeRefusal(caller: Caller): boolean;
}

const MAX_REMEMBERED_REFUSALS = 1_000;

/** If the API refuses a new token too, renewing is no cure, and every call would cost the provider a request. */
const RENEWAL_PAUSE_MS = 10_000;

/** A call that has waited longer, as for a person's yes, may have outlived the token that was got ahead of it. */
const AHEAD_LIFE_MS = 1000;

export function createUpstream(
  settings: UpstreamAuthSettings & Pick<Reach, 'httpClient'>,
  auth: AuthSettings | undefined,
): Upstream {
  if (!auth && settings.type !== 'client-credentials') {
    throw new TypeError(
      `\`upstreamAuth\` of the type '${settings.type}' acts for a verified caller, so it needs auth too.`,
    );
  }
  // A call that has begun cannot become an HTTP 401, since the client would send it again. The next request does.
  const refusals = new LruMap<true>(MAX_REMEMBERED_REFUSALS);
  const challengeNext = (caller: Caller): void => refusals.set(tokenOf(caller), true);

  function takeRefusal({ token = '' }: Caller): boolean {
    if (!refusals.get(token)) return false;
    refusals.delete(token);
    return true;
  }

  if (settings.type !== 'passthrough') {
    return { ...fromProvider(settings, auth ? issuerUrls(auth) : [], challengeNext), takeRefusal };
  }
  return {
    header: async (caller) => (caller.isAnonymous ? undefined : `Bearer ${tokenOf(caller)}`),
    refused(caller) {
      challengeNext(caller);
      return 'sign-in';
    },
    takeRefusal,
  };
}

/** One token for the service account, or one for each of the callers' tokens. */
function fromProvider(
  settings: ClientSettings,
  callersIssuers: string[],
  challengeNext: (caller: Caller) => void,
): Omit<Upstream, 'takeRefusal'> {
  const isShared = settings.type === 'client-credentials';
  const issuer = providerOf(settings, callersIssuers);
  const requestToken = createTokenClient(settings, issuer);
  const maxTokens = isShared ? 1 : settings.maxCachedTokens;
  const headers = createCache<string>(maxTokens);
  const pausedUntil = new LruMap<number>(Math.max(maxTokens, 1));
  /** So that a call does not wait for the provider a second time. */
  const gotAhead = new WeakMap<Caller, Expiring<Promise<string>>>();
  let hasWorked = false;

  /** The whole token. A claim such as `sub` may be absent, or shared by tokens with different rights. */
  const keyOf = (caller: Caller): string => (isShared ? '' : tokenOf(caller));

  /** Until an exchange has worked, a refusal that could be either's is taken for one of the set-up. */
  const blamesUser = ({ blames }: ProviderError): boolean =>
    !isShared && (blames === 'user' || (hasWorked && blames === 'either'));

  const noToken = ({ message }: ProviderError): string =>
    `The identity provider gave no token for the API (${settings.type}): ${message}.`;

  function report(error: unknown): never {
    if (error instanceof ProviderError && !blamesUser(error))
      log(`${noToken(error)} Check upstreamAuth and ${issuer}.`);
    throw error;
  }

  async function headerFor(caller: Caller): Promise<string> {
    const key = keyOf(caller);
    // One of the callers' providers must not see another's tokens, or API keys. A service apart is there for them all.
    if (!isShared && callersIssuers.includes(issuer) && caller.claims?.iss !== issuer) {
      throw notSent(`This API takes only users who signed in at ${issuer}.`);
    }
    const header = await headers.get(key, () => requestToken(key).catch(report));
    hasWorked = true;
    return header;
  }

  async function exchangeAhead(caller: Caller): Promise<OperationError | undefined> {
    const header = headerFor(caller);
    const outcome = await header.catch((error: unknown) => error);
    gotAhead.set(caller, { value: header, expiresAt: Date.now() + AHEAD_LIFE_MS });
    return outcome instanceof ProviderError && blamesUser(outcome) ? mustSignIn(outcome) : undefined;
  }

  return {
    header(caller) {
      // There is no token to exchange, so the API too meets a caller who has not signed in.
      if (caller.isAnonymous && !isShared) return Promise.resolve(undefined);
      const ahead = gotAhead.get(caller);
      gotAhead.delete(caller);
      return (ahead && Date.now() < ahead.expiresAt ? ahead.value : headerFor(caller)).catch((error: unknown) => {
        if (!(error instanceof ProviderError)) throw error;
        if (!blamesUser(error)) throw notSent(noToken(error));
        challengeNext(caller);
        throw mustSignIn(error);
      });
    },
    refused(caller, header, wasReplacement) {
      const key = keyOf(caller);
      if (wasReplacement) pausedUntil.set(key, Date.now() + RENEWAL_PAUSE_MS);
      if (Date.now() < (pausedUntil.get(key) ?? 0)) return 'none';
      headers.drop(key, header);
      return 'new-token';
    },
    ...(!isShared && { exchangeAhead }),
  };
}

function providerOf({ type, issuer, tokenEndpoint }: ClientSettings, callersIssuers: string[]): string {
  if (!issuer && callersIssuers.length > 1 && type !== 'client-credentials') {
    throw new TypeError('`auth` has several issuers, so set upstreamAuth.issuer to the one that exchanges tokens.');
  }
  const named = issuer ?? (callersIssuers.length === 1 ? callersIssuers[0] : undefined);
  if (named) return named;
  if (tokenEndpoint) return new URL(tokenEndpoint).origin;
  throw new TypeError('`auth` names no single issuer, so set upstreamAuth.issuer or upstreamAuth.tokenEndpoint.');
}

function tokenOf({ token }: Caller): string {
  if (!token) throw notSent('The API is called as the signed-in user, and this call has none.');
  return token;
}

function mustSignIn({ message }: ProviderError): OperationError {
  const what = `The identity provider no longer takes the user's token: ${message}.`;
  return new OperationError('credentials', `${what} The user must sign in again.`);
}

function notSent(reason: string): OperationError {
  return new OperationError('credentials', `${reason} Nothing was sent to the API, and other arguments will not help.`);
}
