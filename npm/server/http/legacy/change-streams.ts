// A client hears of new tools on the event stream that it opens with GET.
const LIST_CHANGED = 'event: message\ndata: {"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\n\n';
const COMMENT = ':\n\n';

/** Node's `fetch` gives up on a body that is silent for 300 s. */
const KEEP_ALIVE_MS = 15_000;
const MAX_STREAMS = 1024;

export interface ChangeStreams {
  /** Gives nothing for a request that gets no stream. */
  open(request: Request): Response | undefined;
  announce(): void;
  /** Ends the streams, which a stopping server would otherwise wait for. */
  stop(): void;
}

interface Stream {
  send(text: string): void;
  end(): void;
}

export function createChangeStreams(): ChangeStreams {
  const streams = new Set<Stream>();
  const encoder = new TextEncoder();
  let isStopped = false;

  function open({ method, headers }: Request): Response | undefined {
    const isAsked = method === 'GET' && headers.get('accept')?.includes('text/event-stream');
    if (!isAsked || isStopped || streams.size >= MAX_STREAMS) return undefined;

    let forget: () => void;
    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        const stream: Stream = {
          send: (text) => controller.enqueue(encoder.encode(text)),
          end() {
            forget();
            controller.close();
          },
        };
        const timer = setInterval(stream.send, KEEP_ALIVE_MS, COMMENT);
        forget = () => {
          clearInterval(timer);
          streams.delete(stream);
        };
        streams.add(stream);
        // The headers leave with the first bytes.
        stream.send(COMMENT);
      },
      cancel: () => forget(),
    });
    return new Response(body, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' } });
  }

  return {
    open,
    announce() {
      for (const stream of streams) stream.send(LIST_CHANGED);
    },
    stop() {
      isStopped = true;
      for (const stream of streams) stream.end();
    },
  };
}
