// Finds who vouches for a token, and has it checked there.
import type { HttpClient } from '../../runtime/http/index.js';
import { type Claims, InvalidTokenError, unacceptedClaim } from './claims.js';
import { claimedIssuer, createJwtCheck } from './jwt.js';
import type { AuthSettings, IssuerSettings } from './options.js';
import { checkWithFunction } from './own-verify.js';

export interface Verifier {
  /** The one issuer that may accept the token. A JWT that its own issuer's check refuses gets no second chance. */
  issuerOf(token: string): Promise<IssuerSettings | undefined>;
  /** Rejects with an `InvalidTokenError` or a `ProviderError`. */
  check(token: string, issuer: IssuerSettings | undefined): Promise<Claims>;
}

export function createVerifier(
  { issuers }: AuthSettings,
  resource: string | undefined,
  httpClient: HttpClient,
): Verifier {
  const checkOf = (entry: IssuerSettings): ((token: string) => Promise<Claims>) =>
    entry.verify ? (token) => checkWithFunction(entry, token) : createJwtCheck({ ...entry, httpClient }, resource);
  const checks = new Map(issuers.map((entry) => [entry, checkOf(entry)]));

  return {
    async issuerOf(token) {
      if (issuers.length === 1) return issuers[0];
      const claimed = await claimedIssuer(token);
      return (
        issuers.find(({ issuer, verify }) => !verify && issuer === claimed) ?? issuers.find(({ verify }) => verify)
      );
    },
    async check(token, issuer) {
      const claims = await (issuer && checks.get(issuer)?.(token));
      if (!claims) throw unacceptedClaim('iss');
      // Such a token is good only with a proof of possession (DPoP, mutual TLS), which nothing here checks.
      if (claims.cnf !== undefined) throw new InvalidTokenError('The token is bound to a key, so is no bearer token');
      return claims;
    },
  };
}
