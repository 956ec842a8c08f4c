// The client that runs anywhere: the user's own `fetch`, or the global one, which is looked up for each request.
import { asAbortSignal, type Signal } from '../../support/index.js';
import type { HttpRequest, Incoming } from './types.js';
import { USER_AGENT } from './user-agent.js';

export async function sendWithFetch(request: HttpRequest, signal: Signal): Promise<Incoming> {
  const { url, method = 'POST', client, isRepeatable } = request;
  // A browser names itself, and one that lets a page do so first asks the API's CORS rules, which seldom allow it.
  const isBrowser = globalThis.navigator?.userAgent?.startsWith('Mozilla/');
  const headers = { ...(!isBrowser && { 'user-agent': USER_AGENT }), ...request.headers };
  const init = { method, headers, body: request.body, redirect: 'manual', signal: asAbortSignal(signal) } as const;
  // A user's own `fetch` always gets text, or the bytes of an upload, which it may need to sign.
  const response = await (typeof client === 'function'
    ? client(url.href, init)
    : fetch(url.href, isRepeatable ? init : { ...init, ...singleUse(headers, request.body) }));
  return { status: response.status, headers: Object.fromEntries(response.headers), body: chunksOf(response, signal) };
}

/** Node's `fetch` repeats a request after HTTP 421 if it can read the body again, as it can a string. */
function singleUse(headers: Record<string, string>, content: HttpRequest['body'] = ''): object {
  // workerd, Deno and Bun repeat nothing, and Deno would send a stream with no Content-Length.
  if (!globalThis.process?.versions?.undici) return {};

  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  const body = {
    async *[Symbol.asyncIterator]() {
      yield bytes;
    },
    // For a mock or a tracer that has replaced the global `fetch`.
    toString: () => new TextDecoder().decode(bytes),
  };
  // With credentials, some versions turn a 401 into a network error, since they cannot send the body again.
  return { headers: { ...headers, 'content-length': String(bytes.length) }, body, duplex: 'half', credentials: 'omit' };
}

async function* chunksOf({ body }: Response, signal: Signal): AsyncGenerator<Uint8Array> {
  if (!body) return;
  const reader = body.getReader();
  // Cancelling closes the connection, also under a `fetch` that ignores the signal.
  const cancel = (): void => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', cancel);
  try {
    signal.throwIfAborted();
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    signal.removeEventListener('abort', cancel);
    cancel();
  }
}
