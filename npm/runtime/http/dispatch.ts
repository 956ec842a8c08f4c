// An exchange on the connection pool under Node's `fetch`, which spares its web streams: most of what a call costs.
// The pool is the one that undici's `setGlobalDispatcher` sets, so a user's TLS settings and tracing still hold.

import type { Dispatcher } from 'undici';
import type { Signal } from '../../support/index.js';
import { memoized } from '../../support/index.js';
import type { Body } from './body.js';
import { decompress } from './decompress.js';
import { globalPool } from './global-pool.js';
import type { AnswerHeaders, HttpRequest, RawAnswer } from './types.js';

/** As `fetch` would add them. GitHub refuses a request with no user agent. */
const CLIENT_HEADERS = { 'user-agent': 'node', 'accept-encoding': 'gzip, deflate' };

const isNodeFetch = /* @__PURE__ */ memoized((current: typeof fetch) =>
  Function.prototype.toString.call(current).toLowerCase().includes('undici'),
);

/** Gives nothing on another platform, or if a mock or a tracer has replaced the global `fetch`. */
export function nodeDispatcher(): Dispatcher | undefined {
  return globalThis.process?.versions?.undici && isNodeFetch(fetch) ? globalPool() : undefined;
}

export function dispatch(pool: Dispatcher, request: HttpRequest, body: Body, signal: Signal): Promise<RawAnswer> {
  const { url } = request;
  const received = new Map<string, string>();
  const headers: AnswerHeaders = {
    get: (name) => received.get(name) ?? null,
    [Symbol.iterator]: () => received.entries(),
  };
  let status = 0;
  let abort: ((reason: Error) => void) | undefined;
  let resume: () => void;

  const answer = new Promise<RawAnswer>((resolve, reject) => {
    signal.throwIfAborted();
    const stop = (): void => {
      reject(signal.reason);
      abort?.(signal.reason as Error);
    };
    signal.addEventListener('abort', stop);

    const handler: Dispatcher.DispatchHandlers = {
      onConnect(abortRequest) {
        abort = abortRequest;
        if (signal.aborted) stop();
      },
      onHeaders(code, pairs, resumeReading) {
        [status, resume] = [code, resumeReading];
        for (let index = 0; code >= 200 && index < pairs.length; index += 2) {
          const name = (pairs[index] as Buffer).toString('latin1').toLowerCase();
          const value = (pairs[index + 1] as Buffer).toString('latin1').trim();
          received.set(name, received.has(name) ? `${received.get(name)}, ${value}` : value);
        }
        return true;
      },
      onData(chunk) {
        const wait = body.add(chunk);
        if (body.isTooLarge) {
          resolve({ status, headers, chunks: undefined });
          abort?.(new RangeError('The answer is too large.'));
        }
        // Paused on its last byte, a whole answer would be lost when the API closes the connection.
        if (!wait || body.size === Number(received.get('content-length'))) return true;
        wait.then(resume);
        return false;
      },
      onComplete() {
        signal.removeEventListener('abort', stop);
        resolve({ status, headers, chunks: body.chunks });
      },
      onError(error) {
        signal.removeEventListener('abort', stop);
        reject(error);
      },
    };
    const options = {
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'POST',
      // As under `fetch`, no header names another host, and a pool that is set to follow redirects follows none.
      headers: { ...CLIENT_HEADERS, ...request.headers, host: url.host },
      maxRedirections: 0,
      body: request.body,
      // The call's own deadline covers both.
      headersTimeout: 0,
      bodyTimeout: 0,
    } as const;
    pool.dispatch(options, handler);
  });
  return answer.then((raw) => (received.has('content-encoding') ? decompress(raw, request.maxResponseBytes) : raw));
}
