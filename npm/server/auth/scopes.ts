// Scopes under their three names: as a token grants them, as tools need them, and as a client asks for them.
import { LruMap } from 'toad-cache';
import { claimAt } from '../../runtime/operation/index.js';
import { alternativesOf, parseOptions, type ScopeChoice } from '../../support/index.js';
import { type Claims, textsOf } from './claims.js';
import { type AuthSettings, type IssuerSettings, scopeList } from './options.js';

const ROLE = 'role:';

/** These are the provider's own, and take no prefix. */
const OPENID_SCOPE = /^(openid|profile|email|address|phone|offline_access)$/;

const MAX_REMEMBERED_SCOPES = 1_000;

/** Whether only an administrator, and no sign-in, can open a tool that has these scopes. */
export function needsRole(scopes: readonly ScopeChoice[]): boolean {
  return scopes.some((choice) => alternativesOf(choice).every((scope) => scope.startsWith(ROLE)));
}

export function createScopes(settings: AuthSettings, ofTools: readonly ScopeChoice[]) {
  const { issuers, requiredScopes } = settings;
  const implied = new Map(Object.entries(settings.scopeHierarchy));
  const toolScopes = parseOptions("A tool's scopes", scopeList(), ofTools.flatMap(alternativesOf));
  const known = new Set([...requiredScopes, ...toolScopes, ...implied.keys(), ...[...implied.values()].flat()]);
  // No token would ever meet such a scope, and a client would step up for ever.
  const prefixed = [...known].find((scope) =>
    issuers.some(({ scopePrefix: start }) => start && scope.startsWith(start)),
  );
  if (prefixed) throw new TypeError(`The scope ${prefixed} starts with \`scopePrefix\`. Name it without that.`);
  /** Those of resources and prompts, which show only when they challenge. */
  const challenged = new LruMap<true>(MAX_REMEMBERED_SCOPES);

  const hasRoles = issuers.some(({ roleClaims }) => roleClaims.length > 0);
  const isAskable = (scope: string): boolean => !hasRoles || !scope.startsWith(ROLE);
  const firstAskable = (choice: ScopeChoice): string[] => alternativesOf(choice).filter(isAskable).slice(0, 1);
  const signInAt = issuers.find(({ issuer }) => issuer);

  /** RFC 9068 has `scope`, a string. Some providers write `scp`, or a list. A client can name a scope, but no role. */
  function granted({ scope, scp }: Claims, { scopePrefix = '', mayGrantRoles }: IssuerSettings): string[] {
    return textsOf(scope ?? scp)
      .flatMap((text) => text.match(/[^ ]+/g) ?? [])
      .map((name) => (name.startsWith(scopePrefix) ? name.slice(scopePrefix.length) : name))
      .filter((name) => mayGrantRoles || isAskable(name));
  }

  function withImplied(scopes: string[]): string[] {
    const all = new Set(scopes);
    // The loop also visits what it adds.
    for (const scope of all) for (const narrower of implied.get(scope) ?? []) all.add(narrower);
    return [...all];
  }

  /** All that the claims grant, with roles and implied scopes. */
  function heldBy(claims: Claims, issuer: IssuerSettings): string[] {
    const roles = issuer.roleClaims.flatMap((path) => textsOf(claimAt(claims, path)));
    return withImplied([...granted(claims, issuer), ...roles.map((role) => ROLE + role)]);
  }

  // A client is not shown a tool that its token does not open, so it would never step up to one. And a provider grants
  // no more than was asked. So a first sign-in asks for every scope that opens a tool, and gets those of the person.
  const needed = new Set([...requiredScopes, ...toolScopes]);
  const opening = [...known].filter((scope) => isAskable(scope) && withImplied([scope]).some((it) => needed.has(it)));

  /** A client may ask for exactly this, so it has `requiredScopes`, and what the client must not lose by stepping up. */
  function toStepUp(claims: Claims, issuer: IssuerSettings, lacking: readonly ScopeChoice[]): string[] {
    const kept = granted(claims, issuer).filter((scope) => known.has(scope) || challenged.get(scope));
    const isLetIn = !requiredScopes.some((scope) => lacking.includes(scope));
    return asAsked([...(isLetIn ? requiredScopes : opening), ...kept, ...lacking].flatMap(firstAskable), issuer);
  }

  return {
    supported: asAsked(opening, signInAt),
    /** For a client with no good token. Told none, it asks for those that are `supported`. */
    toSignIn: requiredScopes.length > 0 ? asAsked(opening, signInAt) : [],
    /** What a first sign-in asks for, to open one tool. */
    toOpen: (choices: readonly ScopeChoice[]) =>
      asAsked([...requiredScopes, ...choices.flatMap(alternativesOf)].filter(isAskable), signInAt),
    /** Those that no sign-in can give. */
    onlyRoles: (choices: ScopeChoice[]) => choices.filter((choice) => !alternativesOf(choice).some(isAskable)),
    /** Takes all the scopes of a resource's or a prompt's challenge, so that a step-up keeps those that are held. */
    learn(scopes: string[]): void {
      for (const scope of scopes) if (!known.has(scope)) challenged.set(scope, true);
    },
    heldBy,
    toStepUp,
  };
}

function asAsked(scopes: string[], issuer: IssuerSettings | undefined): string[] {
  const prefix = issuer?.scopePrefix ?? '';
  return Array.from(new Set(scopes), (scope) => (OPENID_SCOPE.test(scope) ? scope : prefix + scope));
}
