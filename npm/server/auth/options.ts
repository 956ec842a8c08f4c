import * as z from 'zod/v4';
import {
  byShape,
  callback,
  checked,
  isObject,
  isTextList,
  milliseconds,
  nonEmptyText,
  optionsObject,
  settled,
  wholeNumber,
  withoutEffect,
} from '../../support/index.js';
import { verifyApiKeys } from './api-keys.js';
import type { Claims } from './claims.js';
import { httpUrl, secureUrl } from './urls.js';

const PROVIDER_TIMEOUT_MS = 5_000;

/** In hexadecimal, that is 128 bits. Nothing limits how fast a key can be guessed at. */
const MIN_KEY_LENGTH = 32;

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
function isScope(value: unknown): boolean {
  return typeof value === 'string' && /^[!#-[\]-~]+$/.test(value);
}

function isScopeList(value: unknown): boolean {
  return Array.isArray(value) && value.every(isScope);
}

export function scopeList(): z.ZodCustom<readonly string[], readonly string[]> {
  return checked('a list of scopes, each in ASCII with no space, quote or backslash', isScopeList);
}

/** It stays text, since an issuer must match to the letter. */
function providerUrl(): z.ZodCustom<string, string> {
  return checked('an HTTPS URL with no credentials. HTTP is allowed on loopback', (value) => !!secureUrl(value));
}

function audiences() {
  return settled((given: string | readonly string[], refuse) => {
    const names = [given].flat();
    if (isTextList(names) && names.length > 0 && !names.includes('')) return names;
    throw refuse('must be a non-empty string, or a list of them');
  });
}

/** How claims are read, whoever vouches for them. */
function claimOptions() {
  return {
    /** What a client must put before a scope to ask for it, such as `https://host/mcp/`. Tools name it without that. */
    scopePrefix: checked<string>('text in ASCII with no space, quote or backslash', isScope).optional(),
    /** The claims that list roles, such as `realm_access.roles`. Each role counts as the scope `role:NAME`. */
    roleClaims: checked<readonly string[]>(
      'a list of claims',
      (value) => isTextList(value) && !value.includes(''),
    ).default([]),
    /** For a later entry of `issuers`: a claim such as `sub` means the same there as at the first. `false` by default. */
    sharesUsers: z.boolean().default(false),
    /** How far the provider's clock may be from this one. 5,000 by default. */
    clockToleranceMs: wholeNumber(0).default(5_000),
    /** The deadline of each request to the provider, or of `verify`. 5,000 by default. */
    timeoutMs: milliseconds().default(PROVIDER_TIMEOUT_MS),
  };
}

function jwtOptions() {
  return {
    /** The provider's issuer URL, exactly as tokens spell it in `iss`. */
    issuer: providerUrl(),
    /** What a token's `aud` must include, or a list of which one is enough. Normally the server's public URL. */
    audience: audiences(),
    /** `'client_id'` is for Cognito, whose access tokens have no `aud`. Then `audience` lists the server's clients. */
    audienceClaim: z.literal(['aud', 'client_id']).default('aud'),
    /** Where the issuer's keys are. By default its metadata says. */
    jwksUri: providerUrl().optional(),
    /** Narrows the accepted signatures. By default every asymmetric one. */
    algorithms: checked<readonly SignatureAlgorithm[]>(
      `a list of some of ${SIGNATURE_ALGORITHMS.join(', ')}`,
      (value) => Array.isArray(value) && value.length > 0 && value.every((name) => SIGNATURE_ALGORITHMS.includes(name)),
    ).default(SIGNATURE_ALGORITHMS),
    /** How long fetched keys are trusted, and so how long a withdrawn key may still work. 600,000 by default. */
    keysMaxAgeMs: wholeNumber(0).default(600_000),
    /** The least time between a fetch of the keys and the next one that an unknown key causes. 1,000 by default. */
    keysCooldownMs: wholeNumber(0).default(1_000),
    ...claimOptions(),
  };
}

/** Gives a good token's claims, as introspection (RFC 7662) does, and nothing for a bad one. It throws if it cannot tell. */
export type Verify = (token: string, context: { signal: AbortSignal }) => Verified | Promise<Verified>;

type Verified = object | false | null | undefined;

function verifyOptions() {
  return {
    /** Checks an opaque token or an API key. */
    verify: callback<Verify>(),
    /** Where clients sign in for such tokens, if anywhere. */
    issuer: providerUrl().optional(),
    /** What the `aud` that `verify` gives must include. It is required with `issuer`. */
    audience: audiences().optional(),
    ...claimOptions(),
  };
}

function claimsOption(): z.ZodCustom<Claims, Claims> {
  return checked('an object of claims', isObject);
}

export function localCallerOptions() {
  return optionsObject({
    /** All that it holds, with each role as `role:NAME`. */
    scopes: scopeList().default([]),
    /** What a token would say of it, such as `{ sub: me }`, for the variables that are bound to claims. */
    claims: claimsOption().optional(),
  });
}

function apiKeyOptions() {
  const isKey = (value: unknown): boolean =>
    typeof value === 'string' && value.length >= MIN_KEY_LENGTH && /^[!-~]+$/.test(value);
  // With an `iss`, a key would pass for a token of that issuer, and be sent to it for an exchange.
  const isFree = (claims: Claims): boolean => ['iss', 'sub', 'scope'].every((name) => !(name in Object(claims)));
  return optionsObject({
    /** A random secret of 32 characters or more, which its holder sends as `Authorization: Bearer KEY`. */
    key: checked<string>(
      `${MIN_KEY_LENGTH} or more characters of ASCII, with no space or line break. \`openssl rand -hex 32\` makes one`,
      isKey,
    ),
    /** Who holds it, for audit records, limits and bound variables. Two keys may have one holder. */
    sub: nonEmptyText(),
    /** What it may do, with each role as `role:NAME`. None by default. */
    scopes: scopeList().default([]),
    /** More claims, for the variables that are bound to them. */
    claims: claimsOption().refine(isFree, 'must have no `iss`, `sub` or `scope`').optional(),
    /** The tool sets at whose paths it works, and then it works at no other. Without this, it works at no set. */
    toolSets: z.array(nonEmptyText()).min(1, 'must list one or more').readonly().optional(),
  });
}

function resourceOptions() {
  return {
    /** Fixed keys, for callers that do not sign in. They may stand alone, or beside `issuer` or `issuers`. */
    apiKeys: z
      .array(apiKeyOptions())
      .refine((keys) => keys.length > 0 && new Set(keys.map(({ key }) => key)).size === keys.length, {
        error: 'must list one or more, with no `key` twice',
      })
      .readonly()
      .optional(),
    /** The server's public URL. By default the audience, if that is a URL that ends in the server's path. */
    resource: checked<string>(
      "the server's public HTTP(S) URL, with no query or fragment",
      (value) => !!httpUrl(value) && !/[?#]/.test(String(value)),
    ).optional(),
    /** Scopes that every request needs, besides those of the tool that it calls. */
    requiredScopes: scopeList().default([]),
    /** The narrower scopes that each scope or role grants too, such as `{ 'notes:write': ['notes:read'] }`. */
    scopeHierarchy: checked<Readonly<Record<string, readonly string[]>>>(
      'an object that gives a list of scopes for each scope',
      (value) => isObject(value) && isScopeList(Object.keys(value)) && Object.values(value).every(isScopeList),
    ).default({}),
    /**
     * Gives a tool call's challenge in its result, and lists `securitySchemes`, as ChatGPT is reported to need. Other
     * clients then do not sign in on demand, so it may be a list of the tool sets at which to do so. `false` by default.
     */
    challengeInResult: checked<boolean | readonly string[]>(
      'true, false or a list of tool sets',
      (value) => typeof value === 'boolean' || isTextList(value),
    ).default(false),
  };
}

/** One issuer, with the options in `beside` next to its own. */
function issuerOptions<Beside extends z.ZodRawShape>(given: unknown, beside: Beside, misplaced: z.ZodRawShape) {
  if (!isObject(given) || !('verify' in given)) {
    return optionsObject({ ...jwtOptions(), ...beside }, { ...misplaced, verify: z.undefined().optional() });
  }
  // An issuer's tokens may be meant for other servers.
  const audience = given.issuer === undefined ? {} : { audience: audiences() };
  const unused = withoutEffect(jwtOptions(), 'has no effect with `verify`');
  return optionsObject({ ...verifyOptions(), ...audience, ...beside }, { ...misplaced, ...unused });
}

export function authOptions(): z.ZodType<AuthSettings, AuthOptions | VerifyOptions | IssuersOptions | ApiKeysOptions> {
  return byShape((given) => formOf(given).transform(withApiKeys));
}

function formOf(given: unknown): z.ZodType<AuthSettings> {
  if (
    isObject(given) &&
    given.apiKeys !== undefined &&
    ['issuer', 'issuers', 'verify'].every((key) => !(key in given))
  ) {
    const unused = withoutEffect(jwtOptions(), 'needs `issuer`');
    return optionsObject(resourceOptions(), unused).transform((settings) => ({ ...settings, issuers: [] }));
  }
  if (!isObject(given) || given.issuers === undefined) {
    return issuerOptions(given, resourceOptions(), { issuers: z.undefined().optional() }).transform((settings) => {
      const { apiKeys, resource, requiredScopes, scopeHierarchy, challengeInResult } = settings;
      return {
        apiKeys,
        resource,
        requiredScopes,
        scopeHierarchy,
        challengeInResult,
        issuers: [settings as IssuerSettings],
      };
    });
  }
  const outside = withoutEffect(resourceOptions(), 'is for all issuers. Put it beside `issuers`');
  const issuers = z
    .array(byShape((entry) => issuerOptions(entry, {}, outside) as z.ZodType<IssuerSettings>))
    .refine(areDistinct, 'must list one or more, with no `issuer` twice and at most one `verify`');
  const inside = withoutEffect({ ...verifyOptions(), ...jwtOptions() }, 'belongs in an entry of `issuers`');
  return optionsObject({ issuers, ...resourceOptions() }, inside);
}

/** The keys are one more issuer, which has a `verify`. */
function withApiKeys(settings: AuthSettings, context: z.core.ParsePayload): AuthSettings {
  const { apiKeys } = settings;
  if (!apiKeys) return settings;
  if (settings.issuers.some(({ verify }) => verify)) {
    const message = 'cannot stand beside `verify`, which gets every token that is no JWT. Check the keys there';
    context.issues.push({ code: 'custom', path: ['apiKeys'], message, input: undefined });
  }
  const entry = optionsObject(verifyOptions()).parse({ verify: verifyApiKeys(apiKeys) }, { jitless: true });
  return { ...settings, issuers: [...settings.issuers, { ...entry, mayGrantRoles: true }] };
}

function areDistinct(issuers: IssuerSettings[]): boolean {
  const names = new Set(issuers.map((entry) => (entry.verify ? '' : entry.issuer)));
  return issuers.length > 0 && names.size === issuers.length;
}

/** Where clients sign in. */
export function issuerUrls({ issuers }: AuthSettings): string[] {
  return [...new Set(issuers.flatMap(({ issuer }) => issuer ?? []))];
}

export function upstreamAuthOptions() {
  const client = {
    /** The server's own account at the provider. */
    clientId: nonEmptyText(),
    /** That account's secret. */
    clientSecret: nonEmptyText(),
    /** How the secret is sent. `'client_secret_basic'` by default. */
    clientAuthentication: z.literal(['client_secret_basic', 'client_secret_post']).default('client_secret_basic'),
    /** The provider that issues the API's tokens. By default that of `auth`, if it has just one. */
    issuer: providerUrl().optional(),
    /** By default the issuer's metadata says. */
    tokenEndpoint: providerUrl().optional(),
    /** The API's name at the provider, sent as `audience`. */
    audience: z.string().optional(),
    /** The API's URL, sent as `resource` (RFC 8707). */
    resource: z.string().optional(),
    /** The scopes to ask for. */
    scopes: scopeList().default([]),
    /** The deadline of each request to the provider. 5,000 by default. */
    timeoutMs: milliseconds().default(PROVIDER_TIMEOUT_MS),
  };
  const serviceAccount = {
    /** One service account for every caller. */
    type: z.literal('client-credentials'),
    ...client,
  };
  const tokenExchange = {
    /** The caller's identity, in a token that the provider issues for the API (RFC 8693). */
    type: z.literal('token-exchange'),
    ...client,
    /** How many exchanged tokens are kept. 1,000 by default. */
    maxCachedTokens: wholeNumber(0).default(1_000),
  };
  const onBehalfOf = {
    ...tokenExchange,
    /** The caller's identity from Microsoft Entra, whose exchange is its own. */
    type: z.literal('on-behalf-of'),
    /** The API's scopes, such as `api://API/.default`. */
    scopes: scopeList().refine((scopes) => scopes.length > 0, "must name the API's scopes"),
    /** How the secret is sent. `'client_secret_post'` by default. */
    clientAuthentication: client.clientAuthentication.unwrap().default('client_secret_post'),
  };
  const passthrough = {
    /**
     * The caller's own token. The MCP specification forbids this. It is tolerable only where one team runs the server
     * and the API as one resource, with one audience, and the provider cannot exchange tokens.
     */
    type: z.literal('passthrough'),
  };
  const form = <Shape extends { type: z.ZodLiteral<string> }>(shape: Shape) =>
    optionsObject(shape, withoutEffect(tokenExchange, `has no effect with the type '${shape.type.value}'`));
  const forms = [form(serviceAccount), form(tokenExchange), form(onBehalfOf), form(passthrough)] as const;
  const error = "must be 'client-credentials', 'token-exchange', 'on-behalf-of' or 'passthrough'";
  // The type is published, and a discriminated union's has other parameters in Zod 3.25.
  return z.discriminatedUnion('type', forms, {
    error: ({ code }) => (code === 'invalid_union' ? error : undefined),
  }) as z.ZodUnion<typeof forms>;
}

type Given<Options extends () => z.ZodRawShape> = z.input<z.ZodObject<ReturnType<Options>>>;
type Settled<Options extends () => z.ZodRawShape> = z.output<z.ZodObject<ReturnType<Options>>>;

/** Who may call the server: the bearers of this issuer's JWT access tokens. */
export interface AuthOptions extends Given<typeof jwtOptions>, Given<typeof resourceOptions> {}

/** Or the bearers of tokens that a function accepts. */
export interface VerifyOptions extends Given<typeof verifyOptions>, Given<typeof resourceOptions> {}

/** Or those of several issuers. Clients are sent to the first. */
export interface IssuersOptions extends Given<typeof resourceOptions> {
  /** Several providers, each with its own `issuer` and `audience`. Clients are sent to the first. */
  issuers: readonly (Given<typeof jwtOptions> | Given<typeof verifyOptions>)[];
}

/** Or only the holders of fixed keys. */
export interface ApiKeysOptions extends Given<typeof resourceOptions> {
  /** Fixed keys, for callers that do not sign in. They may stand alone, or beside `issuer` or `issuers`. */
  apiKeys: readonly z.input<ReturnType<typeof apiKeyOptions>>[];
}

export type JwtSettings = Settled<typeof jwtOptions> & { verify?: undefined };
export type VerifySettings = Settled<typeof verifyOptions>;
export type IssuerSettings = (JwtSettings | VerifySettings) & {
  /** Its scopes are the owner's own words, and not what a client asked for, so a role among them counts. */
  mayGrantRoles?: true;
};

export interface AuthSettings extends Settled<typeof resourceOptions> {
  issuers: IssuerSettings[];
}

/** Whose token the API gets. */
export type UpstreamAuthOptions = z.input<ReturnType<typeof upstreamAuthOptions>>;

export type UpstreamAuthSettings = z.output<ReturnType<typeof upstreamAuthOptions>>;
