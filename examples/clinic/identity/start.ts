// An OpenID provider for the example and the tests. It asks for no password, so it must never leave loopback.
import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, type JWK } from 'jose';
import { type Adapter, type ClientMetadata, Provider } from 'oidc-provider';
import { listenOnLoopback } from '../listen.js';
import { APP_CLIENT_ID, SERVER_CLIENT, USERS, type Users } from './accounts.js';
import { registerGrants, SIGN_IN, TOKEN_EXCHANGE } from './grants.js';

export const TOKEN_LIFETIME_SECONDS = 3600;

export interface IdentityProvider {
  issuer: string;
  /** The private key that signs new tokens. */
  readonly signingKey: JWK;
  /** The type of each grant made so far. */
  grants: string[];
  /** Signs with a new key from now on. The old ones stay published unless withdrawn. */
  rotateKey(options?: { withdrawOld?: boolean }): Promise<void>;
  close(): Promise<void>;
}

/** Listens on loopback, on a free port unless given one. */
export async function startIdentityProvider({ port = 0, users = USERS } = {}): Promise<IdentityProvider> {
  let keys: [JWK, ...JWK[]] = [await generateSigningKey()];
  const grants: string[] = [];
  const { origin: issuer, close } = await listenOnLoopback((request, response) => handle(request, response), port);

  // A provider's keys are fixed, so a rotation puts a new provider behind the same socket.
  function createListener() {
    const provider = createProvider(issuer, users, keys);
    provider.on('grant.success', ({ oidc }) => grants.push(String(oidc.params?.grant_type)));
    return provider.callback();
  }
  let handle = createListener();

  return {
    issuer,
    get signingKey() {
      return keys[0];
    },
    grants,
    async rotateKey({ withdrawOld = false } = {}) {
      keys = [await generateSigningKey(), ...(withdrawOld ? [] : keys)];
      handle = createListener();
    },
    close,
  };
}

function createProvider(issuer: string, users: Users, keys: JWK[]): Provider {
  const noBrowser: Partial<ClientMetadata> = { redirect_uris: [], response_types: [] };
  const provider = new Provider(issuer, {
    jwks: { keys },
    adapter: () => noStorage,
    cookies: { keys: [randomUUID()] },
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    clients: [
      { ...noBrowser, client_id: APP_CLIENT_ID, token_endpoint_auth_method: 'none', grant_types: [SIGN_IN] },
      {
        ...noBrowser,
        client_id: SERVER_CLIENT.clientId,
        client_secret: SERVER_CLIENT.clientSecret,
        grant_types: ['client_credentials', TOKEN_EXCHANGE],
      },
    ],
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: ({ oidc }, audience) => ({
          audience,
          scope: String(oidc.params?.scope ?? ''),
          accessTokenFormat: 'jwt',
        }),
      },
    },
    ttl: { AccessToken: TOKEN_LIFETIME_SECONDS, ClientCredentials: TOKEN_LIFETIME_SECONDS },
    extraTokenClaims: (_, token) => ('accountId' in token ? users[token.accountId] : undefined),
  });
  registerGrants(provider, users, keys.map(publicPart));
  return provider;
}

async function generateSigningKey(): Promise<JWK> {
  const { privateKey } = await generateKeyPair('ES256', { extractable: true });
  return { ...(await exportJWK(privateKey)), alg: 'ES256', use: 'sig', kid: randomUUID() };
}

function publicPart({ d: _private, ...key }: JWK): JWK {
  return key;
}

const nothing = async (): Promise<undefined> => undefined;

/** JWTs are not stored, and there are no sessions. */
const noStorage: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUserCode: nothing,
  findByUid: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};
