// One guarded HTTP exchange. It knows nothing of GraphQL operations, and follows no redirect, which would hand the
// headers to whichever host it names.
import type { Signal } from '../../support/index.js';
import { decodeUtf8 } from '../../support/index.js';
import { createBody } from './body.js';
import { dispatch, nodeDispatcher } from './dispatch.js';
import { postWithFetch } from './fetch.js';
import { proxyFor } from './proxy.js';
import type { HttpAnswer, HttpRequest } from './types.js';

/** Reads the answer whatever its status, and rejects when no whole answer arrives. */
export async function post(request: HttpRequest, signal: Signal, repeatable: boolean): Promise<HttpAnswer> {
  const pool = request.fetch ? undefined : nodeDispatcher();
  const body = createBody(request.maxResponseBytes);
  try {
    const { status, headers, chunks } = pool
      ? await dispatch((await proxyFor(request.url)) ?? pool, request, body, signal)
      : await postWithFetch(request, body, signal, repeatable);
    const text = chunks && decodeUtf8(chunks);
    return { status, headers, body: text ?? '', tooLarge: !chunks, isUtf8: text !== undefined };
  } finally {
    body.release();
  }
}
