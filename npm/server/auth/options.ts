import type { OptionKeys } from '../../runtime/support/index.js';

/** Who may call the server: the bearers of this issuer's JWT access tokens. */
export interface AuthOptions {
  /** The provider's issuer URL, exactly as tokens spell it in `iss`. */
  issuer: string;
  /** What a token's `aud` must include, or a list of which one is enough. Normally the server's public URL. */
  audience: string | readonly string[];
  /** The server's public URL. By default the audience, if that is a URL that ends in the server's path. */
  resource?: string | undefined;
  /** Scopes that every request needs, besides those of the tool that it calls. */
  requiredScopes?: readonly string[] | undefined;
  /** Where the issuer's keys are. By default its metadata says. */
  jwksUri?: string | undefined;
  /** Narrows the accepted signatures. By default every one of `SIGNATURE_ALGORITHMS`. */
  algorithms?: readonly SignatureAlgorithm[] | undefined;
  /** How far the provider's clock may be from this one. 5,000 by default. */
  clockToleranceMs?: number | undefined;
  /** How long fetched keys are trusted, and so how long a withdrawn key may still work. 600,000 by default. */
  keysMaxAgeMs?: number | undefined;
  /** The least time between a fetch of the keys and the next one that an unknown key causes. 1,000 by default. */
  keysCooldownMs?: number | undefined;
  /** The deadline of each request to the provider. 5,000 by default. */
  timeoutMs?: number | undefined;
}

export const AUTH_KEYS: OptionKeys<AuthOptions> = {
  issuer: true,
  audience: true,
  resource: true,
  requiredScopes: true,
  jwksUri: true,
  algorithms: true,
  clockToleranceMs: true,
  keysMaxAgeMs: true,
  keysCooldownMs: true,
  timeoutMs: true,
};

/** Asymmetric only: whoever can check a symmetric signature can also forge one. */
export const SIGNATURE_ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
] as const;

export type SignatureAlgorithm = (typeof SIGNATURE_ALGORITHMS)[number];

/** Whose token the API gets. */
export type UpstreamAuthOptions = ClientCredentialsOptions | TokenExchangeOptions | PassthroughOptions;

/** The server as a client of the provider. */
export interface OAuthClientOptions {
  clientId: string;
  clientSecret: string;
  /** How the secret is sent. `'client_secret_basic'` by default. */
  clientAuthentication?: 'client_secret_basic' | 'client_secret_post' | undefined;
  /** The provider that issues the API's tokens. By default `auth.issuer`. */
  issuer?: string | undefined;
  /** By default the issuer's metadata says. */
  tokenEndpoint?: string | undefined;
  /** The API's name at the provider, sent as `audience`. */
  audience?: string | undefined;
  /** The API's URL, sent as `resource` (RFC 8707). */
  resource?: string | undefined;
  scopes?: readonly string[] | undefined;
  /** The deadline of each request to the provider. 5,000 by default. */
  timeoutMs?: number | undefined;
}

/** One service account for every caller. */
export interface ClientCredentialsOptions extends OAuthClientOptions {
  type: 'client-credentials';
}

/** The caller's identity, in a token that the provider issues for the API (RFC 8693). */
export interface TokenExchangeOptions extends OAuthClientOptions {
  type: 'token-exchange';
  /** How many exchanged tokens are kept. 1,000 by default. */
  maxCachedTokens?: number | undefined;
}

/**
 * The caller's own token. The MCP specification forbids this. It is tolerable only where one team runs the server and
 * the API as one resource, with one audience, and the provider cannot exchange tokens.
 */
export interface PassthroughOptions {
  type: 'passthrough';
}

const OAUTH_CLIENT_KEYS: OptionKeys<OAuthClientOptions> = {
  clientId: true,
  clientSecret: true,
  clientAuthentication: true,
  issuer: true,
  tokenEndpoint: true,
  audience: true,
  resource: true,
  scopes: true,
  timeoutMs: true,
};

export const UPSTREAM_AUTH_KEYS: { [Options in UpstreamAuthOptions as Options['type']]: OptionKeys<Options> } = {
  'client-credentials': { type: true, ...OAUTH_CLIENT_KEYS },
  'token-exchange': { type: true, ...OAUTH_CLIENT_KEYS, maxCachedTokens: true },
  passthrough: { type: true },
};
