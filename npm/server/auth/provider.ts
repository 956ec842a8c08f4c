// What the guard and the token client share: reaching the provider, finding its endpoints, and saying why it failed.
import { faultOfCertificate } from '../../runtime/errors/index.js';
import { exchange, type HttpClient } from '../../runtime/http/index.js';
import { secureUrl } from './urls.js';

/** The provider is down, or has refused. Of what it sent the message holds only codes, so it is safe to show. */
export class ProviderError extends Error {
  /** Whose fault it is. A new sign-in cures only the user's. */
  readonly blames: 'owner' | 'user' | 'either';

  constructor(message: string, blames: ProviderError['blames'] = 'owner') {
    super(message);
    this.blames = blames;
  }
}

/** Many times the largest set of keys that a provider publishes. */
const MAX_ANSWER_BYTES = 256 * 1024;

/** How a provider is reached. */
export interface Reach {
  httpClient: HttpClient;
  timeoutMs: number;
}

/** Every request to a provider goes through this, on the client that calls the API. It rejects with a `ProviderError`. */
export function providerFetch({ httpClient: client, timeoutMs }: Reach) {
  return async (url: string, { method, ...init }: RequestInit): Promise<Response> => {
    const signal = AbortSignal.timeout(timeoutMs);
    // The client names this package, in place of the library that asks.
    const { 'user-agent': _, ...given } = Object.fromEntries(new Headers(init.headers));
    const sent = { method, headers: given, body: init.body?.toString() };
    const request = { ...sent, url: new URL(url), client, maxResponseBytes: MAX_ANSWER_BYTES, isRepeatable: true };
    const { status, headers, body, tooLarge } = await exchange(request, signal).catch((error) => {
      const fault = faultOfCertificate(error);
      if (fault) throw new ProviderError(`its TLS certificate ${fault}`);
      throw new ProviderError(signal.aborted ? 'it timed out' : 'it could not be reached');
    });
    if (tooLarge) throw new ProviderError(`its answer is over the limit of ${MAX_ANSWER_BYTES} bytes`);
    return new Response(body || null, { status, headers: headers as Record<string, string> });
  };
}

/**
 * The options of each request through oauth4webapi. `secureUrl` has already kept plain HTTP to loopback.
 * @internal A CommonJS declaration cannot name that package.
 */
export function requestOptions(oauth: typeof import('oauth4webapi'), reach: Reach): object {
  return { [oauth.allowInsecureRequests]: true, [oauth.customFetch]: providerFetch(reach) };
}

/** Reads one endpoint from the issuer's metadata: OpenID Connect's, or else that of RFC 8414. */
export async function discover(issuer: string, name: 'jwks_uri' | 'token_endpoint', reach: Reach): Promise<string> {
  const oauth = await import('oauth4webapi');
  const options = requestOptions(oauth, reach);
  let response = await oauth.discoveryRequest(new URL(issuer), options);
  if (!response.ok) response = await oauth.discoveryRequest(new URL(issuer), { ...options, algorithm: 'oauth2' });
  if (!response.ok) throw new ProviderError(`the request for its metadata got HTTP ${response.status}`);
  const metadata = await oauth.processDiscoveryResponse(new URL(issuer), response).catch(() => {
    throw new ProviderError('its metadata is malformed or names another issuer');
  });
  const url = secureUrl(metadata[name]);
  if (!url) throw new ProviderError(`its metadata has no ${name} on HTTPS or loopback`);
  return url.href;
}
