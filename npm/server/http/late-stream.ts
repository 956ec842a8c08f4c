import type { LightSignal } from '../../support/index.js';
import { noAnswer, type Reply } from './responses.js';

/**
 * The reply is plain JSON unless `answer` notifies before it ends, so only a slow call pays for an event stream.
 * `answer` gives the JSON of its response.
 */
export function streamIfNotified(
  signal: LightSignal,
  answer: (notify: (notification: object) => void) => Promise<string>,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
    let isCancelled = false;

    function send(json: string): void {
      if (signal.aborted) return;
      if (!stream) {
        const body = new ReadableStream<Uint8Array>({
          start(controller) {
            stream = controller;
          },
          cancel() {
            isCancelled = true;
            signal.abort();
          },
        });
        resolve(new Response(body, { headers: STREAM_HEADERS }));
      }
      stream?.enqueue(new TextEncoder().encode(`event: message\ndata: ${json}\n\n`));
    }

    answer((notification) => send(JSON.stringify({ jsonrpc: '2.0', ...notification }))).then(
      (json) => {
        if (!stream) return resolve(signal.aborted ? noAnswer() : [json]);
        send(json);
        if (!isCancelled) stream.close();
      },
      (error) => (stream ? stream.error(error) : reject(error)),
    );
  });
}

/** A proxy must pass each event on at once. */
const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};
