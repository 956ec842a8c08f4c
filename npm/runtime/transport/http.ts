// One guarded HTTP exchange. It knows nothing of GraphQL operations.

import { decodeUtf8 } from '../support/index.js';
import { asSingleUse } from './single-use.js';

export type Fetch = (url: string, init: RequestInit) => Response | Promise<Response>;

export interface HttpRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
  maxResponseBytes: number;
  fetch?: Fetch | undefined;
}

export interface HttpAnswer {
  status: number;
  headers: Headers;
  /** Empty when it is too large, or not UTF-8. */
  body: string;
  tooLarge: boolean;
  isUtf8: boolean;
}

/** The platform's own error for a bad URL quotes it, and it may hold a secret. These never do. */
export function readEndpoint(endpoint: string | URL, refuse: (fault: string) => Error, headers = '`headers`'): URL {
  const url = URL.canParse(String(endpoint)) ? new URL(endpoint) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw refuse('must be an HTTP or HTTPS URL, such as https://api.example/graphql');
  }
  if (url.username || url.password) {
    throw refuse(`must not hold credentials. Put them in ${headers}`);
  }
  return url;
}

/** Reads the answer whatever its status, and rejects when no whole answer arrives. */
export async function post(request: HttpRequest, signal: AbortSignal, repeatable: boolean): Promise<HttpAnswer> {
  const { url, headers, body, maxResponseBytes } = request;
  // Looked up for each call, so that tracing or mocking installed later is seen.
  const send = request.fetch ?? fetch;
  // Following a redirect would hand the headers to whichever host it names.
  const init = { method: 'POST', headers: { ...headers }, body, redirect: 'manual', signal } as const;
  // A user's own `fetch` always gets text, which it may need to sign.
  const response = await send(url, repeatable || request.fetch ? init : asSingleUse(init));
  const chunks = response.body ? await readChunks(response.body, maxResponseBytes, signal) : [];
  const text = chunks && decodeUtf8(chunks);
  const faults = { tooLarge: !chunks, isUtf8: text !== undefined };
  return { status: response.status, headers: response.headers, body: text ?? '', ...faults };
}

/** Gives `undefined` as soon as there are more than `maxBytes`. `fetch` has already decompressed them. */
async function readChunks(
  body: ReadableStream,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Uint8Array[] | undefined> {
  const reader = body.getReader();
  // Cancelling closes the connection, also under a `fetch` that ignores the signal.
  const cancel = (): void => void reader.cancel().catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.byteLength;
      if (size > maxBytes) {
        cancel();
        return undefined;
      }
      chunks.push(next.value);
    }
    return chunks;
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

/** Less than any server's keep-alive timeout. */
const LONG_PAUSE_MS = 1000;

let lastRequestAt = 0;

/**
 * After the process was blocked or frozen, `fetch` would send on a pooled connection that the API has closed in the
 * meantime, and a mutation cannot be sent again. Two turns of the event loop let it run its timers and see the close.
 */
export async function dropClosedConnections(): Promise<void> {
  if (Date.now() - lastRequestAt > LONG_PAUSE_MS) {
    for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setTimeout(resolve));
  }
  lastRequestAt = Date.now();
}
