// What the guard and the token client share: reaching the provider, finding its endpoints, and saying why it failed.
import type { AuthorizationServer } from 'oauth4webapi';
import { exchange, type HttpClient } from '../../runtime/http/index.js';
import { secureUrl } from './urls.js';

/** The provider is down or set up wrongly. The message holds nothing that the provider sent, so it is safe to show. */
export class ProviderError extends Error {
  /** The standard OAuth error code of its answer, if it had one. */
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
  }
}

/** Many times the largest set of keys that a provider publishes. */
const MAX_ANSWER_BYTES = 256 * 1024;

/** How a provider is reached. */
export interface Reach {
  httpClient: HttpClient;
  timeoutMs: number;
}

/** Every request to a provider goes through this, on the client that calls the API. */
export function providerFetch({ httpClient: client }: Reach) {
  return async (
    url: string,
    { method, body: form, signal, ...init }: RequestInit & { signal: AbortSignal },
  ): Promise<Response> => {
    const sent = {
      url: new URL(url),
      method,
      headers: Object.fromEntries(new Headers(init.headers)),
      body: form?.toString(),
    };
    const request = { ...sent, client, maxResponseBytes: MAX_ANSWER_BYTES, isRepeatable: true };
    const { status, headers, body, tooLarge } = await exchange(request, signal);
    if (tooLarge) throw new ProviderError(`its answer is over the limit of ${MAX_ANSWER_BYTES} bytes`);
    return new Response(body || null, { status, headers: [...headers] });
  };
}

/**
 * The options of each request through oauth4webapi. `secureUrl` has already kept plain HTTP to loopback.
 * @internal A CommonJS declaration cannot name that package.
 */
export function requestOptions(oauth: typeof import('oauth4webapi'), reach: Reach): object {
  return {
    signal: AbortSignal.timeout(reach.timeoutMs),
    [oauth.allowInsecureRequests]: true,
    [oauth.customFetch]: providerFetch(reach),
  };
}

/** Reads one endpoint from the issuer's metadata: OpenID Connect's, or else that of RFC 8414. */
export async function discoverEndpoint(
  issuer: string,
  name: 'jwks_uri' | 'token_endpoint',
  reach: Reach,
): Promise<URL> {
  const url = secureUrl((await discover(new URL(issuer), reach))[name]);
  if (!url) throw new ProviderError(`its metadata has no ${name} on HTTPS or loopback`);
  return url;
}

async function discover(issuer: URL, reach: Reach): Promise<AuthorizationServer> {
  const oauth = await import('oauth4webapi');
  const options = requestOptions(oauth, reach);
  let status = 0;
  for (const algorithm of ['oidc', 'oauth2'] as const) {
    const response = await oauth.discoveryRequest(issuer, { ...options, algorithm }).catch(unreachable);
    if (response.status === 200) {
      return oauth.processDiscoveryResponse(issuer, response).catch(() => {
        throw new ProviderError('its metadata is malformed or names another issuer');
      });
    }
    status = response.status;
  }
  throw new ProviderError(`the request for its metadata got HTTP ${status}`);
}

export function unreachable(error: unknown): never {
  if (error instanceof ProviderError) throw error;
  const timedOut = error instanceof Error && error.name === 'TimeoutError';
  throw new ProviderError(timedOut ? 'it timed out' : 'it could not be reached');
}
