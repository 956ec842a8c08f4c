// An API may echo a request's credentials in an error, which a model and a log would then see.
import type { Caller } from '../call/index.js';
import { isObject } from '../support/index.js';
import { type Secrets, secretsOf } from './secrets.js';

/** A shorter value, such as `user`, is likely to occur in a longer word by chance. */
const DISTINCTIVE_LENGTH = 8;

/** Gives a copy of text or JSON without the call's credentials. */
export type Redact = <T>(value: T) => T;

/** The secrets are worked out on first use, so a call that succeeds pays nothing. */
export function createRedact(endpoint: URL, headers: Record<string, string>, caller: Caller): Redact {
  let pattern: RegExp | undefined;

  function redact(value: unknown): unknown {
    pattern ??= patternOf(secretsOf(endpoint, headers, caller));
    if (typeof value === 'string') return value.replace(pattern, '[redacted]');
    if (typeof value === 'number') return String(value).search(pattern) < 0 ? value : '[redacted]';
    if (Array.isArray(value)) return value.map(redact);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [redact(key), redact(inner)]));
  }
  return redact as Redact;
}

function patternOf({ credentials, possibleKeys }: Secrets): RegExp {
  const spellings = [...credentials, ...possibleKeys].flatMap((secret) => [
    secret,
    encodeURIComponent(secret.toWellFormed()),
    JSON.stringify(secret).slice(1, -1),
  ]);
  // Longest first, so that a secret that starts with another goes whole.
  const alternatives = [...new Set(spellings)]
    .sort((a, b) => b.length - a.length)
    .map((text) => {
      const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return text.length < DISTINCTIVE_LENGTH ? `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])` : literal;
    });
  return new RegExp(alternatives.join('|') || '(?!)', 'g');
}
