// The `verify` function of `auth.apiKeys`, and the paths at which a key works.
import { OptionsError, once, sha256 } from '../../support/index.js';
import { type Claims, InvalidTokenError } from './claims.js';

interface ApiKey {
  key: string;
  sub: string;
  scopes: readonly string[];
  claims?: Claims | undefined;
  toolSets?: readonly string[] | undefined;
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

/** A key for the whole server works at no set, so that whoever is given a set's URL is given a key for that set alone. */
export function requirePath(keys: readonly ApiKey[], verified: string, set: string | undefined): void {
  const { toolSets } = keys.find(({ key }) => key === verified) as ApiKey;
  if (set === undefined ? !toolSets : toolSets?.includes(set)) return;
  throw new InvalidTokenError(
    toolSets
      ? `The key works only at its own tool sets: ${toolSets.join(', ')}`
      : `The key works at no tool set. The server's owner can give it toolSets: [${set}], which confines it to this one`,
  );
}

export function checkKeySets(keys: readonly ApiKey[], sets: readonly string[]): void {
  for (const [index, { toolSets = [] }] of keys.entries()) {
    const unknown = toolSets.find((set) => !sets.includes(set));
    if (unknown === undefined) continue;
    const text = `\`auth.apiKeys[${index}].toolSets\` has ${JSON.stringify(unknown)}, which is not one of the server's \`toolSets\`.`;
    throw new OptionsError([{ path: ['auth', 'apiKeys', index, 'toolSets'], text }]);
  }
}

/** `timingSafeEqual` is not on every platform that mounts a handler. */
function isSame(one: string, other: string): boolean {
  let difference = 0;
  for (let index = 0; index < one.length; index++) difference |= one.charCodeAt(index) ^ other.charCodeAt(index);
  return difference === 0;
}
