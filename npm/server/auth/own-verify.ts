// Checks a token with the team's own `verify` function.
import { messageOf } from '../../runtime/errors/index.js';
import { withDeadline } from '../../runtime/transport/index.js';
import { asAbortSignal, isObject, log } from '../../support/index.js';
import { type Claims, InvalidTokenError, requireAudience, unacceptedClaim } from './claims.js';
import type { VerifySettings } from './options.js';
import { ProviderError } from './provider.js';

/** Rejects with an `InvalidTokenError` or a `ProviderError`. Nothing is remembered, so a revocation holds at once. */
export async function checkWithFunction(settings: VerifySettings, token: string): Promise<Claims> {
  const { issuer, audience, clockToleranceMs } = settings;
  const claims = await callVerify(settings, token);
  if (!claims || (isObject(claims) && 'active' in claims && claims.active !== true)) {
    throw new InvalidTokenError('The token is not accepted');
  }
  // An object such as `{ error }`, or a `Response`, must not pass for a yes.
  if (!isObject(claims) || !(claims.sub || claims.sub === 0 || claims.client_id || claims.active)) {
    throw verifyFailed('gave no object with `sub`, `client_id` or `active`');
  }

  const { exp = Number.POSITIVE_INFINITY, nbf = 0, iss = issuer } = claims;
  const [earliest, latest] = [(Date.now() - clockToleranceMs) / 1000, (Date.now() + clockToleranceMs) / 1000];
  if (typeof exp !== 'number') throw unacceptedClaim('exp');
  if (!(exp > earliest)) throw new InvalidTokenError('The token has expired');
  if (typeof nbf !== 'number' || !(nbf <= latest)) throw unacceptedClaim('nbf');
  if (issuer && iss !== issuer) throw unacceptedClaim('iss');
  if (audience) requireAudience(claims, 'aud', audience);
  return { ...claims, ...(issuer && { iss: issuer }) };
}

function callVerify({ verify, timeoutMs }: VerifySettings, token: string): Promise<unknown> {
  const timedOut = (): Error => new ProviderError('it timed out');
  return withDeadline({ timeoutMs, signals: [], timedOut, cancelled: timedOut }, async ({ signal }) => {
    try {
      return await verify(token, { signal: asAbortSignal(signal) });
    } catch (error) {
      throw signal.aborted ? error : verifyFailed(`threw: ${messageOf(error).replaceAll(token, '[token]')}`);
    }
  });
}

/** The cause is for the server's owner, and not for a caller who is not signed in. */
function verifyFailed(how: string): ProviderError {
  log(`The \`verify\` function ${how}`);
  return new ProviderError('the token could not be checked');
}
