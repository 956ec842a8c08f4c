// Which routes have `auth.challengeInResult`, and what their tools then say of sign-in.
import { memoized, OptionsError, once } from '../../support/index.js';
import type { Guard } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import type { Row } from './table.js';

export function challengesInResult({ auth, toolSets = {} }: HandlerSettings, set: string | undefined): boolean {
  const chosen = auth?.challengeInResult ?? false;
  if (typeof chosen === 'boolean') return chosen;
  const index = chosen.findIndex((name) => !Object.hasOwn(toolSets, name));
  if (index < 0) return set !== undefined && chosen.includes(set);
  const text = `\`auth.challengeInResult\` has ${JSON.stringify(chosen[index])}, which is not among \`toolSets\`.`;
  throw new OptionsError([{ path: ['auth', 'challengeInResult', index], text }]);
}

/** The function gives a row whose listing has them. They are in `_meta` too, since an SDK's client drops unknown keys. */
export function withSecuritySchemes(guard: Guard, hasPublicTool: boolean): (row: Row) => Row {
  return memoized((row: Row) => ({
    ...row,
    listing: once(() => {
      const signedIn = { type: 'oauth2', scopes: guard.scopesToOpen(row.tool.access.scopes) };
      const securitySchemes = hasPublicTool && row.isPublic ? [{ type: 'noauth' }, signedIn] : [signedIn];
      const listed = row.listing();
      return { ...listed, securitySchemes, _meta: { ...listed._meta, securitySchemes } };
    }),
  }));
}
