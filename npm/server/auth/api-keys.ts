// The `verify` function of `auth.apiKeys`.
import { once, sha256 } from '../../support/index.js';
import type { Claims } from './claims.js';

interface ApiKey {
  key: string;
  sub: string;
  scopes: readonly string[];
  claims?: Claims | undefined;
}

/** It compares digests, each to its end and with every key, so that its time tells nothing of a key or its length. */
export function verifyApiKeys(keys: readonly ApiKey[]): (token: string) => Promise<Claims | undefined> {
  const digests = once(() => Promise.all(keys.map(({ key }) => sha256(key))));

  return async (token) => {
    const given = await sha256(token);
    const matches = (await digests()).map((digest) => isSame(digest, given));
    const found = keys[matches.indexOf(true)];
    return found && { ...found.claims, sub: found.sub, scope: found.scopes };
  };
}

/** `timingSafeEqual` is not on every platform that mounts a handler. */
function isSame(one: string, other: string): boolean {
  let difference = 0;
  for (let index = 0; index < one.length; index++) difference |= one.charCodeAt(index) ^ other.charCodeAt(index);
  return difference === 0;
}
