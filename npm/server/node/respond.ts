// Writes a reply. The adapter's own writer waits on a timer, which a user's test may have faked.
import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';

export function sendJson(outgoing: ServerResponse, parts: (string | Uint8Array)[]): void {
  let length = 0;
  for (const part of parts) length += Buffer.byteLength(part);
  outgoing.writeHead(200, ['content-type', 'application/json', 'content-length', `${length}`]);
  for (const part of parts.slice(0, -1)) outgoing.write(part);
  outgoing.end(parts.at(-1));
}

export async function sendResponse(outgoing: ServerResponse, response: Response): Promise<void> {
  const { status, headers, body } = response;
  outgoing.statusCode = status;
  for (const [name, value] of headers) {
    // An app's middleware may have set these already.
    if (name === 'vary' || name === 'set-cookie') outgoing.appendHeader(name, value);
    // The SDK's event streams ask for keep-alive, which would override the `close` that draining sets.
    else if (name !== 'connection') outgoing.setHeader(name, value);
  }
  if (body && headers.get('content-type')?.startsWith('text/event-stream')) {
    outgoing.flushHeaders();
    // It fails when the client leaves, and then cancels the stream.
    await pipeline(Readable.fromWeb(body as ReadableStream), outgoing).catch(() => {});
  } else {
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  }
}
