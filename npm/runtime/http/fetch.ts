// The client that runs anywhere: the user's own `fetch`, or the global one, which is looked up for each request.
import { asAbortSignal, type Signal } from '../../support/index.js';
import type { AnswerHead, Body, HttpRequest } from './types.js';

export async function sendWithFetch(request: HttpRequest, body: Body, signal: Signal): Promise<AnswerHead> {
  const { url, method = 'POST', client, isRepeatable } = request;
  const headers = { ...request.headers };
  const init = { method, headers, body: request.body, redirect: 'manual', signal: asAbortSignal(signal) } as const;
  // A user's own `fetch` always gets text, which it may need to sign.
  const response = await (typeof client === 'function'
    ? client(url.href, init)
    : fetch(url.href, isRepeatable ? init : { ...init, ...singleUse(request) }));
  if (response.body) await readInto(body, response.body, signal);
  return response;
}

/** Node's `fetch` repeats a request after HTTP 421 if it can read the body again, as it can a string. */
function singleUse({ headers, body: text = '' }: HttpRequest): object {
  // workerd, Deno and Bun repeat nothing, and Deno would send a stream with no Content-Length.
  if (!globalThis.process?.versions?.undici) return {};

  const bytes = new TextEncoder().encode(text);
  const body = {
    async *[Symbol.asyncIterator]() {
      yield bytes;
    },
    // For a mock or a tracer that has replaced the global `fetch`.
    toString: () => text,
  };
  // With credentials, some versions turn a 401 into a network error, since they cannot send the body again.
  return { headers: { ...headers, 'content-length': String(bytes.length) }, body, duplex: 'half', credentials: 'omit' };
}

async function readInto(body: Body, stream: ReadableStream, signal: Signal): Promise<void> {
  const reader = stream.getReader();
  // Cancelling closes the connection, also under a `fetch` that ignores the signal.
  const cancel = (): void => void reader.cancel().catch(() => {});
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      await body.add(next.value);
      if (body.isTooLarge) return cancel();
    }
    signal.throwIfAborted();
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
