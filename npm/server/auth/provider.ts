// What the guard and the token client share: finding the provider's endpoints, and saying why it failed.
import type { AuthorizationServer } from 'oauth4webapi';
import { secureUrl } from './urls.js';

/** The provider is down or set up wrongly. The message holds nothing that the provider sent, so it is safe to show. */
export class ProviderError extends Error {}

/** Reads one endpoint from the issuer's metadata: OpenID Connect's, or else that of RFC 8414. */
export async function discoverEndpoint(
  issuer: string,
  name: 'jwks_uri' | 'token_endpoint',
  timeoutMs: number,
): Promise<URL> {
  const url = secureUrl((await discover(new URL(issuer), timeoutMs))[name]);
  if (!url) throw new ProviderError(`its metadata has no ${name} on HTTPS or loopback`);
  return url;
}

async function discover(issuer: URL, timeoutMs: number): Promise<AuthorizationServer> {
  const oauth = await import('oauth4webapi');
  // `secureUrl` has already kept plain HTTP to loopback.
  const options = { signal: AbortSignal.timeout(timeoutMs), [oauth.allowInsecureRequests]: true };
  let status = 0;
  for (const algorithm of ['oidc', 'oauth2'] as const) {
    const response = await oauth.discoveryRequest(issuer, { ...options, algorithm }).catch(unreachable);
    if (response.status === 200) {
      return oauth.processDiscoveryResponse(issuer, response).catch(() => {
        throw new ProviderError('its metadata is malformed or names another issuer');
      });
    }
    status = response.status;
    await response.body?.cancel();
  }
  throw new ProviderError(`the request for its metadata got HTTP ${status}`);
}

export function unreachable(error: unknown): never {
  const timedOut = error instanceof Error && error.name === 'TimeoutError';
  throw new ProviderError(timedOut ? 'it timed out' : 'it could not be reached');
}
