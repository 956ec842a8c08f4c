import { networkFailure } from './failures.js';
import { dropClosedConnections } from './idle.js';
import type { Operation } from './module/types.js';

export type Fetch = (url: string, init: RequestInit) => Response | Promise<Response>;

export interface EndpointOptions {
  /** The API's absolute HTTP or HTTPS URL. */
  endpoint: string | URL;
  /** Sent with every request, such as `{ authorization: 'Bearer ...' }`. */
  headers?: Record<string, string> | undefined;
  /** Replaces the global `fetch`. */
  fetch?: Fetch | undefined;
}

export interface HttpAnswer {
  status: number;
  body: string;
}

const DEFAULT_HEADERS = {
  accept: 'application/graphql-response+json, application/json;q=0.9',
  'content-type': 'application/json',
};

/** Gives a function that posts an operation, and reads the answer whatever its status. */
export function createSender(
  options: EndpointOptions,
): (operation: Operation, variables: unknown) => Promise<HttpAnswer> {
  const url = checkEndpoint(options.endpoint);
  const headers = mergeHeaders(options.headers ?? {});

  return async (operation, variables) => {
    const body = JSON.stringify({ query: operation.text, operationName: operation.name, variables });
    // Looked up for each call, so that tracing or mocking installed later is seen.
    const post = options.fetch ?? fetch;
    await dropClosedConnections();
    try {
      // Following a redirect would hand the headers to whichever host it names.
      const response = await post(url, { method: 'POST', headers: { ...headers }, body, redirect: 'manual' });
      return { status: response.status, body: await response.text() };
    } catch (cause) {
      throw networkFailure(operation, cause);
    }
  };
}

// The platform's own errors for a bad URL or header quote the value, which may be a secret. These never do.

function checkEndpoint(endpoint: string | URL): string {
  const url = URL.canParse(String(endpoint)) ? new URL(endpoint) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new TypeError('createRuntime: `endpoint` must be an HTTP or HTTPS URL, such as https://api.example/graphql.');
  }
  if (url.username || url.password) {
    throw new TypeError('createRuntime: `endpoint` must not hold credentials. Put them in `headers`.');
  }
  return url.href;
}

function mergeHeaders(given: Record<string, string>): Record<string, string> {
  const headers = new Headers(DEFAULT_HEADERS);
  for (const [name, value] of Object.entries(given)) {
    try {
      headers.set(name, value);
    } catch {
      throw new TypeError(`createRuntime: the header "${name}" has a character that HTTP does not allow.`);
    }
  }
  return Object.fromEntries(headers);
}
