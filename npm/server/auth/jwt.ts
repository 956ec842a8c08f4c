// Checks the JWT access tokens of one issuer.
import type { ExportedJWKSCache, JWTVerifyGetKey } from 'jose';
import { LruMap } from 'toad-cache';
import { log } from '../../support/index.js';
import { loadOnce } from './cache.js';
import { type Claims, InvalidTokenError, isAccessToken, requireAudience, unacceptedClaim } from './claims.js';
import type { JwtSettings } from './options.js';
import { discover, ProviderError, providerFetch, type Reach } from './provider.js';

/** A signature costs more than the rest of a call, and a client sends one token many times. */
const MAX_REMEMBERED_TOKENS = 1_000;

const loadJose = loadOnce(() => import('jose'));

/** Gives a function that rejects with an `InvalidTokenError` or a `ProviderError`. */
export function createJwtCheck(
  settings: JwtSettings & Reach,
  resource: string | undefined,
): (token: string) => Promise<Claims> {
  const { issuer, clockToleranceMs, keysMaxAgeMs } = settings;
  const keySet: Partial<ExportedJWKSCache> = {};
  const findKey = createKeyFinder(settings, keySet);
  /** The claims are text, so that no two requests share an object. */
  const verified = new LruMap<{ claims: string; keysFetchedAt: number; until: number }>(MAX_REMEMBERED_TOKENS);
  const checks = {
    issuer,
    algorithms: [...settings.algorithms],
    clockTolerance: clockToleranceMs / 1000,
    requiredClaims: ['exp'],
  };

  return async (token) => {
    const known = verified.get(token);
    if (known && known.keysFetchedAt === keySet.uat && Date.now() < known.until) return JSON.parse(known.claims);

    const keysFetchedAt = keySet.uat ?? 0;
    const { jwtVerify, errors } = await loadJose();
    const { payload, protectedHeader } = await jwtVerify(token, findKey, checks).catch((error: unknown) => {
      if (error instanceof ProviderError) log(`The identity provider ${issuer} gave no keys: ${error.message}.`);
      if (error instanceof ProviderError || error instanceof InvalidTokenError) throw error;
      if (error instanceof errors.JWTExpired) throw new InvalidTokenError('The token has expired');
      if (error instanceof errors.JWTClaimValidationFailed) throw unacceptedClaim(error.claim);
      throw new InvalidTokenError('The token is not a JWT with an accepted signature');
    });
    checkAudience(payload, settings, resource);
    if (!isAccessToken(protectedHeader.typ, payload)) {
      throw new InvalidTokenError('The token is not marked as an access token, and may be an ID token');
    }
    const until = Math.min(Number(payload.exp) * 1000, keysFetchedAt + keysMaxAgeMs);
    verified.set(token, { claims: JSON.stringify(payload), keysFetchedAt, until });
    return payload;
  };
}

/** What a JWT says of itself, before anything is checked. */
export async function claimedIssuer(token: string): Promise<unknown> {
  const { decodeJwt } = await loadJose();
  try {
    return decodeJwt(token).iss;
  } catch {
    return undefined;
  }
}

function checkAudience(claims: Claims, { audience, audienceClaim }: JwtSettings, resource: string | undefined): void {
  requireAudience(claims, audienceClaim, audience);
  if (audienceClaim === 'aud') return;
  if (claims.token_use !== 'access') throw unacceptedClaim('token_use');
  // The same client may hold a token that is bound to another server.
  if (claims.aud !== undefined) requireAudience(claims, 'aud', resource ? [resource, ...audience] : audience);
}

/** jose writes the time of each fetch into `keySet`. */
function createKeyFinder(settings: JwtSettings & Reach, keySet: Partial<ExportedJWKSCache>): JWTVerifyGetKey {
  const { issuer, jwksUri, keysMaxAgeMs: cacheMaxAge, keysCooldownMs: cooldownDuration } = settings;
  const load = loadOnce(async () => {
    const { createRemoteJWKSet, customFetch, jwksCache, errors } = await loadJose();
    const url = new URL(jwksUri ?? (await discover(issuer, 'jwks_uri', settings)));
    const hooks = { [customFetch]: providerFetch(settings), [jwksCache]: keySet as ExportedJWKSCache };
    return { keys: createRemoteJWKSet(url, { cacheMaxAge, cooldownDuration, ...hooks }), errors };
  });

  return async (header, token) => {
    const { keys, errors } = await load();
    return keys(header, token).catch((error: unknown) => {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) {
        throw new InvalidTokenError("The token does not name one of the issuer's keys");
      }
      throw error instanceof ProviderError ? error : new ProviderError('its keys could not be fetched');
    });
  };
}
