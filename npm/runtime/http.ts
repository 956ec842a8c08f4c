// One guarded HTTP exchange. It knows nothing of GraphQL operations.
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
  /** Empty when `tooLarge`. */
  body: string;
  tooLarge: boolean;
  /** How long `Retry-After` asks to wait. */
  retryAfterMs: number | undefined;
}

/** The platform's own error for a bad URL quotes it, and it may hold a secret. These never do. */
export function checkEndpoint(
  endpoint: string | URL,
  subject = 'createRuntime: `endpoint`',
  headers = '`headers`',
): URL {
  const url = URL.canParse(String(endpoint)) ? new URL(endpoint) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new TypeError(`${subject} must be an HTTP or HTTPS URL, such as https://api.example/graphql.`);
  }
  if (url.username || url.password) {
    throw new TypeError(`${subject} must not hold credentials. Put them in ${headers}.`);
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
  const text = response.body ? await readText(response.body, maxResponseBytes, signal) : '';
  return {
    status: response.status,
    body: text ?? '',
    tooLarge: text === undefined,
    retryAfterMs: parseRetryAfter(response.headers.get('retry-after')),
  };
}

/** Gives `undefined` as soon as there are more than `maxBytes`. `fetch` has already decompressed them. */
async function readText(body: ReadableStream, maxBytes: number, signal: AbortSignal): Promise<string | undefined> {
  const reader = body.getReader();
  // Cancelling closes the connection, also under a `fetch` that ignores the signal.
  const cancel = (): void => void reader.cancel().catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    const decoder = new TextDecoder();
    let text = '';
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.byteLength;
      if (size > maxBytes) {
        cancel();
        return undefined;
      }
      text += decoder.decode(next.value, { stream: true });
    }
    return text + decoder.decode();
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

/** The header is a number of seconds, or a date. */
function parseRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms > 0 ? ms : undefined;
}
