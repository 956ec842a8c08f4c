// Which parts of a request are secrets. To take out a role or a count would ruin a message, and an id a record.
import type { Caller } from '../operation/index.js';
import type { HeaderValues } from './headers.js';

/** The last word says what a value is: `x-auth-role` holds a role, and `x-api-key-id` an id. */
const CREDENTIAL_NAME =
  /(auth|authori[sz]ation|authentication|(?<!idempotency.?)key|token|secret|password|passwd|passphrase|passcode|pwd|credentials?|cookies?|session|sess(ion)?.?id|signature|jwt|bearer|assertion|(?<![a-z])(pass|sid|sig))([-_]?v?\d+)?$/i;

const BEARER_OR_JWT = /^(bearer |eyJ[\w-]+\.[\w-]+\.)/i;

/** A shorter value, such as the `1` of `x-use-auth: 1`, is a setting. */
const MIN_CREDENTIAL_LENGTH = 4;

/** What a request tells the API besides its body. */
export interface Sent {
  endpoint: URL;
  headers: HeaderValues;
  caller: Caller;
}

type Named = [name: string, value: string];

export function isCredentialName(name: string): boolean {
  return CREDENTIAL_NAME.test(name);
}

export function credentialsOf(sent: Sent): string[] {
  return namedValuesOf(sent)
    .filter(
      ([name, value]) => value.length >= MIN_CREDENTIAL_LENGTH && (isCredentialName(name) || BEARER_OR_JWT.test(value)),
    )
    .flatMap(([, value]) => [value, ...partsOf(value).filter(({ length }) => length >= MIN_CREDENTIAL_LENGTH)]);
}

/** They could as well be ids, which a record must keep. */
export function possibleKeysOf(sent: Sent): string[] {
  const values = namedValuesOf(sent).map(([, value]) => value);
  const words = [...values, sent.endpoint.pathname, sent.endpoint.search].flatMap((text) => text.split(/[^\w.~+%-]/));
  return [...values, ...words].filter(couldBeKey);
}

function namedValuesOf({ endpoint, headers, caller }: Sent): Named[] {
  return [
    ...Object.entries(headers),
    ...(headers.cookie ? cookiesIn(headers.cookie) : []),
    ...(endpoint.search ? endpoint.searchParams : []),
    ['token', caller.token ?? ''],
    ['authorization', caller.headers?.get('authorization') ?? ''],
  ];
}

/** It has 20 letters or digits in a row, or 8 that mix the two. */
export function couldBeKey(text: string): boolean {
  const runs = text.match(/[a-z\d]{8,}/gi) ?? [];
  return runs.some((run) => run.length >= 20 || (/\d/.test(run) && /\D/.test(run)));
}

function cookiesIn(header: string): Named[] {
  return Array.from(header.matchAll(/(?:^|;)\s*([^=;\s]+)="?([^;"]*)/g), ([, name = '', value = '']) => [name, value]);
}

/** What an API may quote alone: a token without its scheme, or a decoded password. */
function partsOf(value: string): string[] {
  const [, scheme, token] = /^([\w-]+) +(.+)$/.exec(value) ?? [];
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
