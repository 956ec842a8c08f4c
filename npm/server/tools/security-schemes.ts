// What tools say of sign-in under `auth.challengeInResult`.
import { memoized, once } from '../../support/index.js';
import type { Guard } from '../auth/index.js';
import type { Row } from './table.js';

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
