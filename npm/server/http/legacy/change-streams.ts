// A client hears of a changed list on the event stream that it opens with GET.
import type { Signal } from '../../../support/index.js';
import type { Content } from '../../content/index.js';
import type { ToolSource } from '../../tools/index.js';
import type { Inbound } from '../inbound.js';

const changed = (list: string): string =>
  `event: message\ndata: {"jsonrpc":"2.0","method":"notifications/${list}/list_changed"}\n\n`;
const COMMENT = ':\n\n';

/** Node's `fetch` gives up on a body that is silent for 300 s. */
const KEEP_ALIVE_MS = 15_000;
const MAX_STREAMS = 1024;

/** Gives nothing where the tools never change. The function gives nothing for a request that gets no stream. */
export function createChangeStreams(
  { onChange }: ToolSource,
  content: Content | undefined,
  stopping: Signal,
): ((request: Inbound) => Response | undefined) | undefined {
  if (!onChange) return undefined;
  const streams = new Set<ReadableStreamDefaultController<string>>();
  function send(text: string): void {
    for (const stream of streams) stream.enqueue(text);
  }
  onChange(() => send(changed('tools')));
  content?.onChange((list) => send(changed(list)));
  setInterval(send, KEEP_ALIVE_MS, COMMENT).unref();
  stopping.addEventListener('abort', () => {
    for (const stream of streams) stream.close();
    streams.clear();
  });

  return ({ method, headers }) => {
    const isAsked = method === 'GET' && headers.get('accept')?.includes('text/event-stream');
    if (!isAsked || stopping.aborted || streams.size >= MAX_STREAMS) return undefined;
    let own: ReadableStreamDefaultController<string>;
    const body = new ReadableStream<string>({
      start(controller) {
        own = controller;
        streams.add(own);
      },
      cancel: () => void streams.delete(own),
    }).pipeThrough(new TextEncoderStream());
    return new Response(body, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' } });
  };
}
