// An API may echo a request's credentials, in an error or in its data, which a model and a log would then see.
import { mapLeaves, quote, REDACTED } from '../../support/index.js';
import type { Redact } from '../errors/index.js';
import type { HttpAnswer, HttpRequest } from '../http/index.js';
import { couldBeKey, credentialsOf, possibleKeysOf, type Sent } from './secrets.js';

/** A shorter value, such as `user`, is likely to occur by chance. */
const DISTINCTIVE_LENGTH = 8;

/** JSON may spell even a letter or a digit as an escape. */
const ESCAPED_ASCII = /\\u00[3-7]/;

/** The secrets are worked out on first use, so a call that succeeds pays nothing. */
export function createRedact(sent: Sent): Redact {
  let pattern: RegExp | undefined;

  function redact(leaf: unknown): unknown {
    pattern ??= patternOf([...credentialsOf(sent), ...possibleKeysOf(sent)]);
    if (typeof leaf === 'number') return String(leaf).search(pattern) < 0 ? leaf : REDACTED;
    return typeof leaf === 'string' ? leaf.replace(pattern, REDACTED) : leaf;
  }
  return ((value) => mapLeaves(value, redact)) as Redact;
}

/** What to take out of an answer's data. A look at its text nearly always shows that there is nothing. */
export function credentialsIn(body: string, sent: Sent): RegExp | undefined {
  const { pathname } = sent.endpoint;
  // A part of the path may be a tenant's id, but the whole of it is the way in.
  const all = new Set([...credentialsOf(sent), ...(couldBeKey(pathname) ? [pathname] : [])]);
  const secrets = [...all].filter(({ length }) => length >= DISTINCTIVE_LENGTH);
  if (secrets.length === 0) return undefined;
  const runs = [...new Set(secrets.map(longestRun))];
  const mayHoldOne = runs.some((run) => body.includes(run)) || ESCAPED_ASCII.test(body);
  return mayHoldOne ? patternOf(secrets) : undefined;
}

/** Where a redirect leads. It may hold secrets that were never sent, so only its origin and plain path are given. */
export function newAddress({ url, headers }: HttpRequest, answer: HttpAnswer): string | undefined {
  const { location } = answer.headers;
  if (typeof location !== 'string' || !URL.canParse(location, url.href)) return undefined;
  const { protocol, origin, pathname, search } = new URL(location, url);
  if (protocol !== 'http:' && protocol !== 'https:') return undefined;
  const redact = createRedact({ endpoint: url, headers, caller: {} });
  const path = redact(pathname).replace(/;[^/]*|[^/;]+/g, (part) =>
    part.startsWith(';') ? '' : couldBeKey(part) ? REDACTED : part,
  );
  return quote(`${redact(origin)}${path}${search ? `?${REDACTED}` : ''}`);
}

/** Of letters and digits, which JSON and URLs write as they are. */
function longestRun(secret: string): string {
  return secret.split(/[^a-z\d]/i).reduce((longest, run) => (run.length > longest.length ? run : longest));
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
