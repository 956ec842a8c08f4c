// The headers of a request to the API. The platform's errors for a bad header quote its value. These never do.

import { isObject, isTextList } from '../../support/index.js';
import { credentialsFailure, isOperationError } from '../errors/index.js';
import type { Caller, Operation } from '../operation/index.js';
import type { Authorization } from './refused-token.js';

export type HeaderValues = Record<string, string>;

export type HeadersFunction = (caller: Caller) => HeaderValues | Promise<HeaderValues>;

export interface HeaderSettings {
  /** Values are already normalized. What a function gives is not. */
  headers: HeaderValues | HeadersFunction;
  forwardHeaders: readonly string[];
  /** Gives the value of `authorization`, in place of any in `headers`. */
  authorization?: Authorization | undefined;
}

export const DEFAULT_HEADERS = {
  accept: 'application/graphql-response+json, application/json;q=0.9',
  'content-type': 'application/json',
};

/** Hop-by-hop headers, and those that describe the caller's own message. */
const NEVER_FORWARDED =
  /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings|host|expect|accept|accept-encoding|content-(length|type|encoding))$/;

/** The forwarded and the configured headers, which win. Names are in lower case. */
export async function headersFor(
  { headers, forwardHeaders, authorization }: HeaderSettings,
  operation: Operation,
  caller: Caller,
): Promise<HeaderValues> {
  try {
    const configured =
      typeof headers === 'function'
        ? normalizeHeaders(await headers(caller), (fault) => credentialsFailure(operation, `gave ${fault}`))
        : headers;
    const all: HeaderValues = { ...(forwardHeaders.length > 0 && forwarded(forwardHeaders, caller)), ...configured };
    if (!authorization) return all;
    const { authorization: _, ...others } = all;
    const value = await authorization.header(caller);
    return value === undefined ? others : { ...others, authorization: value };
  } catch (error) {
    throw isOperationError(error) ? error : credentialsFailure(operation, 'failed');
  }
}

export function normalizeHeaders(given: unknown, failure: (fault: string) => Error): HeaderValues {
  if (!isObject(given)) throw failure('no object of names and values');
  // On Node, the first use of `Headers` loads all of `fetch`.
  const headers = new Map<string, string>();
  for (const [name, value] of Symbol.iterator in given ? (given as unknown as Headers) : Object.entries(given)) {
    if (!isHeaderName(name)) throw failure('a name that HTTP does not allow');
    if (typeof value !== 'string') throw failure(`no text for the header "${name}"`);
    if (/[^\t\x20-\x7e\x80-\xff]/.test(value.trim())) {
      throw failure(`a character that HTTP does not allow in the header "${name}"`);
    }
    headers.set(name.toLowerCase(), value.trim());
  }
  return Object.fromEntries(headers);
}

export function readForwardedNames(given: readonly string[], refuse: (fault: string) => Error): string[] {
  if (!isTextList(given) || !given.every(isHeaderName)) throw refuse('must be a list of header names');
  const names = given.map((name) => name.toLowerCase());
  if (names.includes('authorization')) {
    throw refuse(
      'must not list "authorization": the MCP spec forbids passing the token of a caller on. If the API must have ' +
        "it, use the server's explicit option, upstreamAuth: { type: 'passthrough' }",
    );
  }
  return names.filter((name) => !NEVER_FORWARDED.test(name));
}

function forwarded(names: readonly string[], { headers }: Caller): HeaderValues {
  if (!headers) return {};
  // `Connection` makes the headers that it names hop-by-hop too.
  const hopByHop = (headers.get('connection') ?? '').split(',').map((name) => name.trim().toLowerCase());
  const present = names.filter((name) => headers.has(name) && !hopByHop.includes(name));
  return Object.fromEntries(present.map((name) => [name, headers.get(name) as string]));
}

export function isHeaderName(name: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name);
}
