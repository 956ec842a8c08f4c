// What a token's claims say, in the spellings of the common providers.
import { identifierOf } from '../../support/index.js';
import { httpUrl } from './urls.js';

export type Claims = Record<string, unknown>;

/** The token is at fault. The message never quotes it. */
export class InvalidTokenError extends Error {}

export function unacceptedClaim(name: string): InvalidTokenError {
  return new InvalidTokenError(`The token's ${name} claim is missing or not accepted`);
}

/** A claim may be one string, or a list. */
export function textsOf(claim: unknown): string[] {
  if (typeof claim === 'string') return [claim];
  return Array.isArray(claim) ? claim.filter((item) => typeof item === 'string') : [];
}

export function clientIdOf({ client_id, azp, appid, cid }: Claims): string | undefined {
  return [client_id, azp, appid, cid].map(identifierOf).find(Boolean);
}

export function requireAudience(claims: Claims, name: string, accepted: readonly string[]): void {
  const given = textsOf(claims[name]).map(asParsed);
  if (!accepted.some((audience) => given.includes(asParsed(audience)))) throw unacceptedClaim(name);
}

/** A client parses the server's URL before it asks for a token, which gives a bare host a slash. A path stays exact. */
function asParsed(audience: string): string {
  return (/^https?:\/\/[^/?#]+\/?$/i.test(audience) && httpUrl(audience)?.href) || audience;
}

/**
 * An ID token has the issuer's signature too, and a client's id as its audience, which at Entra is also the server's.
 * Few providers mark the type as RFC 9068 does, so this goes from the surest sign to the weakest.
 */
export function isAccessToken(headerType: unknown, claims: Claims): boolean {
  const has = (...names: string[]): boolean => names.some((name) => claims[name] !== undefined);
  const audiences = textsOf(claims.aud);

  if (has('token_use')) return /^access(_token)?$/i.test(String(claims.token_use));
  if (/^(id|refresh|offline|logout)$/i.test(String(claims.typ))) return false;
  if (/\+jwt$/i.test(String(headerType))) return /^(application\/)?at\+jwt$/i.test(String(headerType));
  if (claims.typ === 'Bearer') return true;

  if (has('at_hash', 'c_hash', 's_hash', 'events')) return false;
  if (has('scope', 'scp', 'azpacr', 'appidacr')) return true;
  // An ID token is addressed to the client that asked for it.
  if (has('nonce') || audiences.includes(claims.azp as string)) return false;
  if (has('client_id', 'cid', 'gty') || (has('azp') && has('roles', 'permissions'))) return true;
  // Every ID token has `iat` and `sub`, and a client's id is not the URI of a resource.
  return !has('iat') || !has('sub') || audiences.every((audience) => URL.canParse(audience));
}
