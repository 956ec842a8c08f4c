// An API may echo a request's credentials in an error, which a model and a log would then see.
import type { Caller } from '../call/index.js';
import { isObject } from '../support/index.js';
import { DISTINCTIVE_LENGTH, secretFromLength } from './secrets.js';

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

function secretsOf(endpoint: URL, headers: Record<string, string>, caller: Caller): string[] {
  const named: [string, string][] = [
    ...Object.entries(headers),
    ...endpoint.searchParams,
    ['token', caller.token ?? ''],
    ['authorization', caller.headers?.get('authorization') ?? ''],
  ];
  return named.flatMap(([name, value]) => {
    const least = secretFromLength(name, value);
    return [value, ...partsOf(name, value)].filter(({ length }) => length >= least);
  });
}

/** What an API may quote alone: a cookie's value, a token without its scheme, a decoded password. */
function partsOf(name: string, value: string): string[] {
  if (name === 'cookie') {
    const values = value.split(';').map((cookie) => cookie.slice(cookie.indexOf('=') + 1).trim());
    return values.filter(({ length }) => length >= DISTINCTIVE_LENGTH);
  }
  const [, scheme, token] = /^(\w+) +(.+)$/.exec(value) ?? [];
  if (!scheme || !token) return [];
  return scheme.toLowerCase() === 'basic' ? [token, ...decodeBasic(token)] : [token];
}

function decodeBasic(token: string): string[] {
  try {
    const pair = atob(token);
    const colon = pair.indexOf(':');
    // With no password, the user name is an API key.
    return [pair, pair.slice(colon + 1) || pair.slice(0, colon)];
  } catch {
    return [];
  }
}

function patternOf(secrets: string[]): RegExp {
  const spellings = secrets.flatMap((secret) => [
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
