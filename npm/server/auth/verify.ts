import type { JWTPayload, JWTVerifyGetKey } from 'jose';
import type { Caller } from '../../runtime/call/index.js';
import { loadOnce } from './cache.js';
import type { AuthSettings } from './options.js';
import { discoverEndpoint, ProviderError } from './provider.js';

/** The token is at fault. The message never quotes it. */
export class InvalidTokenError extends Error {}

/** Gives a function that rejects with an `InvalidTokenError` or a `ProviderError`. */
export function createVerifier(settings: AuthSettings): (token: string) => Promise<Caller> {
  const findKey = createKeyFinder(settings);
  const checks = {
    issuer: settings.issuer,
    audience: settings.audience,
    algorithms: [...settings.algorithms],
    clockTolerance: settings.clockToleranceMs / 1000,
    requiredClaims: ['exp'],
  };
  const loadJose = loadOnce(() => import('jose'));

  return async (token) => {
    const { jwtVerify, errors } = await loadJose();
    const { payload } = await jwtVerify(token, findKey, checks).catch((error: unknown) => {
      if (error instanceof ProviderError || error instanceof InvalidTokenError) throw error;
      if (error instanceof errors.JWTExpired) throw new InvalidTokenError('The token has expired');
      if (error instanceof errors.JWTClaimValidationFailed) {
        throw new InvalidTokenError(`The token's ${error.claim} claim is missing or not accepted`);
      }
      throw new InvalidTokenError('The token is not a JWT with an accepted signature');
    });
    // Such a token is good only with a proof of possession (DPoP, mutual TLS), which nothing here checks.
    if (payload.cnf !== undefined) throw new InvalidTokenError('The token is bound to a key, so is no bearer token');
    return { token, claims: payload, scopes: scopesOf(payload), clientId: clientIdOf(payload) };
  };
}

function createKeyFinder({ issuer, jwksUri, timeoutMs, keysMaxAgeMs, keysCooldownMs }: AuthSettings): JWTVerifyGetKey {
  const limits = { timeoutDuration: timeoutMs, cacheMaxAge: keysMaxAgeMs, cooldownDuration: keysCooldownMs };
  const load = loadOnce(async () => {
    const { createRemoteJWKSet, errors } = await import('jose');
    const url = jwksUri ? new URL(jwksUri) : await discoverEndpoint(issuer, 'jwks_uri', timeoutMs);
    return { keys: createRemoteJWKSet(url, limits), errors };
  });

  return async (header, token) => {
    const { keys, errors } = await load();
    return keys(header, token).catch((error: unknown) => {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) {
        throw new InvalidTokenError("The token does not name one of the issuer's keys");
      }
      throw new ProviderError(error instanceof errors.JWKSTimeout ? 'it timed out' : 'its keys could not be fetched');
    });
  };
}

/** RFC 9068 has `scope`, a string. Some providers write `scp`, or a list. */
function scopesOf({ scope, scp }: JWTPayload): string[] {
  return [scope ?? scp].flat().flatMap((value) => (typeof value === 'string' ? (value.match(/[^ ]+/g) ?? []) : []));
}

function clientIdOf({ client_id, azp }: JWTPayload): string | undefined {
  return [client_id, azp].find((value) => typeof value === 'string');
}
