// The two grants that oidc-provider lacks.
import { createLocalJWKSet, type JWK, jwtVerify } from 'jose';
import { errors, type KoaContextWithOIDC, type Provider } from 'oidc-provider';
import { SERVER_AUDIENCE, type Users } from './accounts.js';

/** Takes the place of a login page: it believes any user name that it knows. */
export const SIGN_IN = 'urn:example:grant-type:sign-in';
export const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
const ACCESS_TOKEN = 'urn:ietf:params:oauth:token-type:access_token';

export function registerGrants(provider: Provider, users: Users, publicKeys: JWK[]): void {
  const keys = createLocalJWKSet({ keys: publicKeys });

  async function issue(context: KoaContextWithOIDC, accountId: unknown, gty: string): Promise<object> {
    const { audience, scope = '' } = context.oidc.params as Record<string, string | undefined>;
    const { client } = context.oidc;
    if (!client || typeof accountId !== 'string' || !Object.hasOwn(users, accountId)) {
      throw new errors.InvalidGrant('no such user');
    }
    if (!audience) throw new errors.InvalidTarget('audience is required');
    const resourceServer = { audience, scope, accessTokenFormat: 'jwt' } as const;
    const token = new provider.AccessToken({ client, accountId, scope, gty, grantId: gty, resourceServer });
    return { access_token: await token.save(), token_type: 'Bearer', expires_in: token.expiration };
  }

  provider.registerGrantType(
    SIGN_IN,
    async (context) => {
      context.body = await issue(context, context.oidc.params?.username, SIGN_IN);
    },
    ['username', 'audience', 'scope'],
  );

  provider.registerGrantType(
    TOKEN_EXCHANGE,
    async (context) => {
      const { subject_token, subject_token_type } = context.oidc.params ?? {};
      if (subject_token_type !== ACCESS_TOKEN) throw new errors.InvalidRequest('only access tokens are exchanged');
      const checks = { issuer: provider.issuer, audience: SERVER_AUDIENCE };
      const { payload } = await jwtVerify(String(subject_token), keys, checks).catch(() => {
        throw new errors.InvalidRequest('subject_token is not valid');
      });
      context.body = { ...(await issue(context, payload.sub, TOKEN_EXCHANGE)), issued_token_type: ACCESS_TOKEN };
    },
    ['subject_token', 'subject_token_type', 'audience', 'scope'],
  );
}
