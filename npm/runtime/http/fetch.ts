// An exchange through `fetch`: the user's own, one that replaces the global, or that of a platform other than Node.
import { asAbortSignal, type Signal } from '../../support/index.js';
import type { Body } from './body.js';
import { proxyFor } from './proxy.js';
import { asSingleUse } from './single-use.js';
import type { HttpRequest, RawAnswer } from './types.js';

/** The global `fetch`, through the environment's proxy. It is looked up each time, so that a later mock is seen. */
export async function platformFetch(url: string | URL, init: RequestInit): Promise<Response> {
  const dispatcher = await proxyFor(url instanceof URL ? url : new URL(url));
  return fetch(String(url), dispatcher ? ({ ...init, dispatcher } as RequestInit) : init);
}

export async function postWithFetch(
  request: HttpRequest,
  body: Body,
  signal: Signal,
  repeatable: boolean,
): Promise<RawAnswer> {
  const { url, fetch: ownFetch } = request;
  const init = {
    method: 'POST',
    headers: { ...request.headers },
    body: request.body,
    redirect: 'manual',
    signal: asAbortSignal(signal),
  } as const;
  // A user's own `fetch` always gets text, which it may need to sign.
  const response = await (ownFetch
    ? ownFetch(url.href, init)
    : platformFetch(url, repeatable ? init : asSingleUse(init)));
  if (response.body) await readInto(body, response.body, signal);
  return { status: response.status, headers: response.headers, chunks: body.isTooLarge ? undefined : body.chunks };
}

async function readInto(body: Body, stream: ReadableStream, signal: Signal): Promise<void> {
  const reader = stream.getReader();
  // Cancelling closes the connection, also under a `fetch` that ignores the signal.
  const cancel = (): void => void reader.cancel().catch(() => {});
  const stop = (): void => {
    cancel();
    body.release();
  };
  if (signal.aborted) cancel();
  signal.addEventListener('abort', stop);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      await body.add(next.value);
      if (body.isTooLarge) return cancel();
    }
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
