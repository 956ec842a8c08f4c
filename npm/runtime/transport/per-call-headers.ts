// A `headers` function may add a value of its own to each call, under a name that does not show it. No later call would
// then have the credentials that the API told to wait.
import type { Caller } from '../operation/index.js';
import { isOfUnknownMeaning, tellsCallersApart } from './credential-keys.js';
import { type HeaderSettings, type HeaderValues, NEVER_FORWARDED, normalizeHeaders } from './headers.js';

export interface PerCallHeaders {
  /** Puts the caller in place of each such value, which may be a new proof of who they are. */
  steady(sent: HeaderValues, caller: Caller): HeaderValues;
  /** Asks the function again for the same caller, if a header is in doubt. What then differs belongs to a call. */
  find(sent: HeaderValues, caller: Caller): Promise<boolean>;
}

export function createPerCallHeaders(
  { headers }: HeaderSettings,
  callerKey: (caller: Caller) => string,
): PerCallHeaders {
  const found = new Set<string>();

  return {
    steady(sent, caller) {
      if (found.size === 0) return sent;
      const own = [...(caller.headers ?? [])].filter(
        ([name]) => tellsCallersApart(name) && !NEVER_FORWARDED.test(name),
      );
      const who = JSON.stringify([callerKey(caller), own]);
      return Object.fromEntries(Object.entries(sent).map(([name, value]) => [name, found.has(name) ? who : value]));
    },
    async find(sent, caller) {
      const inDoubt = Object.keys(sent).filter((name) => isOfUnknownMeaning(name) && !found.has(name));
      if (typeof headers !== 'function' || inDoubt.length === 0) return false;
      try {
        const again = normalizeHeaders(await headers(caller), (fault) => new Error(fault));
        const changed = inDoubt.filter((name) => Object.hasOwn(again, name) && again[name] !== sent[name]);
        for (const name of changed) found.add(name);
        return changed.length > 0;
      } catch {
        // The next call that needs the function reports its fault.
        return false;
      }
    },
  };
}
