import type { ReportProgress } from '../../runtime/operation/index.js';
import type { LightSignal } from '../../support/index.js';
import { withProgress } from '../progress.js';
import { noAnswer, type Reply } from './responses.js';

/**
 * The reply is plain JSON unless there is progress to tell before `answer` ends, so only a slow call pays for an event stream.
 * `answer` gives the JSON of its response.
 */
export function streamIfSlow(
  progressToken: string | number,
  signal: LightSignal,
  answer: (progress: ReportProgress) => Promise<string>,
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

    withProgress(progressToken, (notice) => send(JSON.stringify({ jsonrpc: '2.0', ...notice })), answer).then(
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
