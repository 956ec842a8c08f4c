// The headers of a request to the API. The platform's errors for a bad header quote its value. These never do.
import type { Caller } from '../call/index.js';
import { credentialsFailure, isOperationError } from '../errors/index.js';
import type { Operation } from '../module/types.js';
import { isListOfNames, isObject } from '../support/index.js';

export type HeaderValues = Record<string, string>;

export type HeadersFunction = (caller: Caller) => HeaderValues | Promise<HeaderValues>;

export interface HeaderOptions {
  /** Sent with every request, such as `{ authorization: 'Bearer ...' }`. A function is asked once for each call. */
  headers?: HeaderValues | HeadersFunction | undefined;
  /** The names of the caller's headers to pass on. None by default. */
  forwardHeaders?: readonly string[] | undefined;
}

export const DEFAULT_HEADERS = {
  accept: 'application/graphql-response+json, application/json;q=0.9',
  'content-type': 'application/json',
};

/** Hop-by-hop headers, and those that describe the caller's own message. */
const NEVER_FORWARDED =
  /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings|host|expect|accept|accept-encoding|content-(length|type|encoding))$/;

/** Gives a function from a caller to the forwarded and the configured headers, which win. Names are in lower case. */
export function createHeaderSource({
  headers,
  forwardHeaders = [],
}: HeaderOptions): (operation: Operation, caller: Caller) => Promise<HeaderValues> {
  const forwardedNames = checkForwardedNames(forwardHeaders);
  const configured = checkHeadersOption(headers);

  return async (operation, caller) => ({
    ...forwarded(forwardedNames, caller),
    ...(typeof configured === 'function' ? await ask(configured, operation, caller) : configured),
  });
}

export function checkHeadersOption(headers: HeaderOptions['headers'] = {}): HeaderValues | HeadersFunction {
  if (typeof headers === 'function') return headers;
  return normalizeHeaders(headers, (fault) => new TypeError(`createRuntime: \`headers\` has ${fault}.`));
}

async function ask(headersOf: HeadersFunction, operation: Operation, caller: Caller): Promise<HeaderValues> {
  try {
    return normalizeHeaders(await headersOf(caller), (fault) => credentialsFailure(operation, `gave ${fault}`));
  } catch (error) {
    throw isOperationError(error) ? error : credentialsFailure(operation, 'failed');
  }
}

export function normalizeHeaders(given: unknown, failure: (fault: string) => Error): HeaderValues {
  if (!isObject(given)) throw failure('no object of names and values');
  const headers = new Headers();
  for (const [name, value] of given instanceof Headers ? given : Object.entries(given)) {
    if (!isHeaderName(name)) throw failure('a name that HTTP does not allow');
    if (typeof value !== 'string') throw failure(`no text for the header "${name}"`);
    if (/[^\t\x20-\x7e\x80-\xff]/.test(value.trim())) {
      throw failure(`a character that HTTP does not allow in the header "${name}"`);
    }
    headers.set(name, value.trim());
  }
  return Object.fromEntries(headers);
}

function checkForwardedNames(given: readonly string[]): string[] {
  if (!isListOfNames(given) || !given.every(isHeaderName)) {
    throw new TypeError('createRuntime: `forwardHeaders` must be a list of header names.');
  }
  const names = given.map((name) => name.toLowerCase());
  if (names.includes('authorization')) {
    throw new TypeError(
      'createRuntime: `forwardHeaders` must not list "authorization": the MCP spec forbids passing the token of a ' +
        "caller on. If the API must have it, use the server's explicit option, upstreamAuth: { type: 'passthrough' }.",
    );
  }
  return names.filter((name) => !NEVER_FORWARDED.test(name));
}

function forwarded(names: string[], { headers }: Caller): HeaderValues {
  if (!headers || names.length === 0) return {};
  // `Connection` makes the headers that it names hop-by-hop too.
  const hopByHop = (headers.get('connection') ?? '').split(',').map((name) => name.trim().toLowerCase());
  const present = names.filter((name) => headers.has(name) && !hopByHop.includes(name));
  return Object.fromEntries(present.map((name) => [name, headers.get(name) as string]));
}

export function isHeaderName(name: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name);
}
