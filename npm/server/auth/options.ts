import * as z from 'zod';
import {
  checked,
  isTextList,
  milliseconds,
  nonEmptyText,
  optionsObject,
  settled,
  wholeNumber,
  withoutEffect,
} from '../../runtime/support/index.js';
import { httpUrl, secureUrl } from './urls.js';

const PROVIDER_TIMEOUT_MS = 5_000;

/** Asymmetric only: whoever can check a symmetric signature can also forge one. */
const SIGNATURE_ALGORITHMS = [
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

type SignatureAlgorithm = (typeof SIGNATURE_ALGORITHMS)[number];

/** RFC 6749's grammar, which also makes a scope safe between the quotes of a header. */
export function scopeList(): z.ZodCustom<readonly string[], readonly string[]> {
  return checked(
    'a list of scopes, each in ASCII with no space, quote or backslash',
    (value) => isTextList(value) && value.every((scope) => /^[!#-[\]-~]+$/.test(scope)),
  );
}

/** It stays text, since an issuer must match to the letter. */
function providerUrl(): z.ZodCustom<string, string> {
  return checked('an HTTPS URL with no credentials. HTTP is allowed on loopback', (value) => !!secureUrl(value));
}

export function authOptions() {
  return optionsObject({
    /** The provider's issuer URL, exactly as tokens spell it in `iss`. */
    issuer: providerUrl(),
    /** What a token's `aud` must include, or a list of which one is enough. Normally the server's public URL. */
    audience: settled((given: string | readonly string[], refuse) => {
      const audiences = [given].flat();
      if (isTextList(audiences) && audiences.length > 0 && !audiences.includes('')) return audiences;
      throw refuse('must be a non-empty string, or a list of them');
    }),
    /** The server's public URL. By default the audience, if that is a URL that ends in the server's path. */
    resource: checked<string>(
      "the server's public HTTP(S) URL, with no query or fragment",
      (value) => !!httpUrl(value) && !/[?#]/.test(String(value)),
    ).optional(),
    /** Scopes that every request needs, besides those of the tool that it calls. */
    requiredScopes: scopeList().default([]),
    /** Where the issuer's keys are. By default its metadata says. */
    jwksUri: providerUrl().optional(),
    /** Narrows the accepted signatures. By default every asymmetric one. */
    algorithms: checked<readonly SignatureAlgorithm[]>(
      `a list of some of ${SIGNATURE_ALGORITHMS.join(', ')}`,
      (value) => Array.isArray(value) && value.length > 0 && value.every((name) => SIGNATURE_ALGORITHMS.includes(name)),
    ).default(SIGNATURE_ALGORITHMS),
    /** How far the provider's clock may be from this one. 5,000 by default. */
    clockToleranceMs: wholeNumber(0).default(5_000),
    /** How long fetched keys are trusted, and so how long a withdrawn key may still work. 600,000 by default. */
    keysMaxAgeMs: wholeNumber(0).default(600_000),
    /** The least time between a fetch of the keys and the next one that an unknown key causes. 1,000 by default. */
    keysCooldownMs: wholeNumber(0).default(1_000),
    /** The deadline of each request to the provider. 5,000 by default. */
    timeoutMs: milliseconds().default(PROVIDER_TIMEOUT_MS),
  });
}

export function upstreamAuthOptions() {
  const client = {
    clientId: nonEmptyText(),
    clientSecret: nonEmptyText(),
    /** How the secret is sent. `'client_secret_basic'` by default. */
    clientAuthentication: z.literal(['client_secret_basic', 'client_secret_post']).default('client_secret_basic'),
    /** The provider that issues the API's tokens. By default `auth.issuer`. */
    issuer: providerUrl().optional(),
    /** By default the issuer's metadata says. */
    tokenEndpoint: providerUrl().optional(),
    /** The API's name at the provider, sent as `audience`. */
    audience: z.string().optional(),
    /** The API's URL, sent as `resource` (RFC 8707). */
    resource: z.string().optional(),
    scopes: scopeList().default([]),
    /** The deadline of each request to the provider. 5,000 by default. */
    timeoutMs: milliseconds().default(PROVIDER_TIMEOUT_MS),
  };
  const exchange = {
    ...client,
    /** How many exchanged tokens are kept. 1,000 by default. */
    maxCachedTokens: wholeNumber(0).default(1_000),
  };
  const unusedBy = (type: string): z.ZodRawShape => withoutEffect(exchange, `has no effect with the type '${type}'`);

  return z.discriminatedUnion(
    'type',
    [
      optionsObject(
        {
          /** One service account for every caller. */
          type: z.literal('client-credentials'),
          ...client,
        },
        unusedBy('client-credentials'),
      ),
      optionsObject({
        /** The caller's identity, in a token that the provider issues for the API (RFC 8693). */
        type: z.literal('token-exchange'),
        ...exchange,
      }),
      optionsObject(
        {
          /**
           * The caller's own token. The MCP specification forbids this. It is tolerable only where one team runs the
           * server and the API as one resource, with one audience, and the provider cannot exchange tokens.
           */
          type: z.literal('passthrough'),
        },
        unusedBy('passthrough'),
      ),
    ],
    {
      error: ({ code }) =>
        code === 'invalid_union' ? "must be 'client-credentials', 'token-exchange' or 'passthrough'" : undefined,
    },
  );
}

/** Who may call the server: the bearers of this issuer's JWT access tokens. */
export interface AuthOptions extends z.input<ReturnType<typeof authOptions>> {}

export type AuthSettings = z.output<ReturnType<typeof authOptions>>;

/** Whose token the API gets. */
export type UpstreamAuthOptions = z.input<ReturnType<typeof upstreamAuthOptions>>;

export type UpstreamAuthSettings = z.output<ReturnType<typeof upstreamAuthOptions>>;
