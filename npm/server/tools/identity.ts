// What the server says of itself, on the fast path and the SDK's alike.
import type { CacheHint, Implementation } from '@modelcontextprotocol/server';
import type { Caller } from '../../runtime/index.js';
import { DEFAULT_NAME, type HandlerSettings } from '../options.js';
import type { Row } from './table.js';

/** Even tools that never change are replaced by the next deployment. */
const FIXED_TTL_MS = 60_000;
/** A client that does not listen for changes misses a reload for this long. */
const CHANGING_TTL_MS = 1000;

/** A set has a name of its own, since a client keeps the lists that it has cached apart by the server's name. */
export function serverInfoOf(
  { name, version, title, description, icons }: HandlerSettings,
  set?: string,
): Implementation {
  return {
    name: set === undefined ? name : `${name}-${set}`,
    version,
    ...(title && { title }),
    ...(description && { description }),
    ...(icons && { icons }),
  };
}

/** A shared cache gives a public list to anyone, so only a list that anyone gets, and gets alike, is public. */
export function cacheHintsOf(
  { name, auth, allowUnauthenticated }: HandlerSettings,
  allowed: readonly Row[],
  mayChange: boolean,
): (caller: Caller) => Required<CacheHint> {
  const differs = ({ tool, mayConfirm }: Row): boolean => mayConfirm || tool.access.scopes.length > 0;
  const isPrivate = auth || allowUnauthenticated || allowed.some(differs);
  // A shared cache goes by the server's name, so it would give one unnamed server's lists for another's.
  const ttlMs = name === DEFAULT_NAME ? 0 : mayChange ? CHANGING_TTL_MS : FIXED_TTL_MS;
  // Signing in changes the lists.
  return ({ isAnonymous }) => ({ ttlMs: isAnonymous ? 0 : ttlMs, cacheScope: isPrivate ? 'private' : 'public' });
}
