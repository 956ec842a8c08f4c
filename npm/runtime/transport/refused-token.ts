// A token that is kept for many calls may be revoked before it expires.

import { valueAt } from '../../support/index.js';
import type { Answer } from '../http/index.js';
import type { Caller } from '../operation/index.js';

/** The source of the `authorization` header. */
export interface Authorization {
  /** Gives nothing if the API is to get none. */
  header(caller: Caller): Promise<string | undefined>;
  /**
   * Is told that the API refused `header`, and says what would help. `wasReplacement` is set if that had just taken
   * the place of another refused one.
   */
  refused(caller: Caller, header: string, wasReplacement: boolean): Remedy;
}

export type Remedy = 'new-token' | 'sign-in' | 'none';

export const ADVICE_ON_TOKEN: Record<Remedy, string | undefined> = {
  'new-token': "It refused the server's token, and the next call gets a new one: call again.",
  'sign-in': "It refused the user's token: the user must sign in again.",
  none: undefined,
};

/** With which Apollo Server, Hasura and Linear refuse a token, whatever the status. */
const REFUSAL_CODE = /^(UNAUTHENTICATED|invalid-jwt|AUTHENTICATION_ERROR)$/;

export function refusesToken({ status, json, isThrottled }: Answer): boolean {
  if (isThrottled) return false;
  if (status === 401) return true;
  const errors = valueAt(json, ['errors']);
  const isRefusal = (error: unknown): boolean => {
    const code = valueAt(error, ['extensions', 'code']);
    return typeof code === 'string' && REFUSAL_CODE.test(code);
  };
  return Array.isArray(errors) && errors.some(isRefusal);
}
