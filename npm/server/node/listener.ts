// Node's requests and responses, read and written as they are. A plain call makes no `Request`, `Headers` or `Response`.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ReadableStream } from 'node:stream/web';
import { messageOf } from '../../runtime/errors/index.js';
import { afterIo, LightSignal, log } from '../../support/index.js';
import type { Inbound, Reply } from '../http/index.js';
import { lazyHeaders } from './headers.js';

/** How long a client may go on sending a body that was refused. To hang up at once could lose it the refusal. */
const DISCARD_MS = 500;

export async function respond(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  answer: (request: Inbound) => Promise<Reply>,
): Promise<void> {
  // The client has left while the request waited, so no event would cancel its call.
  if (outgoing.destroyed) return;
  const url = urlOf(incoming);
  if (!url) return void outgoing.writeHead(400).end();
  const signal = new LightSignal();
  outgoing.on('close', () => {
    if (!outgoing.writableEnded) signal.abort();
    else if (!incoming.complete) discardBody(incoming);
  });

  try {
    const reply = await answer({
      method: incoming.method as string,
      url,
      headers: lazyHeaders(incoming.headers),
      httpVersion: incoming.httpVersion,
      signal,
      readBody: (take) => readBody(incoming, take),
    });
    await (Array.isArray(reply) ? sendJson(outgoing, reply) : sendResponse(outgoing, reply));
  } catch (error) {
    if (!signal.aborted) log(`A request failed: ${messageOf(error)}`);
    if (outgoing.headersSent) outgoing.destroy();
    else outgoing.writeHead(500).end();
  }
}

/** Gives nothing for a path that parsing changes, as `..` does: a proxy or an app in front may have judged another. */
function urlOf({ headers, socket, url = '' }: IncomingMessage): string | undefined {
  const target = url.replace(/^https?:\/\/[^/]*/i, '');
  const scheme = 'encrypted' in socket && socket.encrypted ? 'https' : 'http';
  // A load balancer's probe may name no host. This one is nobody's, so the Host check refuses it.
  const host = headers.host || headers[':authority'] || 'host.invalid';
  const parsed = URL.parse(`${scheme}://${host}${target}`);
  if (!parsed || parsed.username || parsed.password) return undefined;
  return parsed.pathname === target.split('?', 1)[0] ? parsed.href : undefined;
}

function readBody(incoming: IncomingMessage, take: (chunk: Uint8Array) => boolean): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    if (incoming.destroyed) return reject(incoming.errored);
    function onData(chunk: Uint8Array): void {
      if (take(chunk)) return;
      incoming.off('data', onData);
      resolve();
    }
    incoming.on('data', onData).on('end', resolve).on('error', reject);
  }).then(endOfTurn);
}

function discardBody(incoming: IncomingMessage): void {
  incoming.removeAllListeners('readable').on('data', () => {});
  setTimeout(() => incoming.complete || incoming.destroy(), DISCARD_MS).unref();
}

async function sendJson(outgoing: ServerResponse, parts: (string | Uint8Array)[]): Promise<void> {
  await endOfTurn();
  const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
  outgoing.writeHead(200, ['content-type', 'application/json', 'content-length', `${length}`]);
  for (const part of parts.slice(0, -1)) outgoing.write(part);
  outgoing.end(parts.at(-1));
}

async function sendResponse(outgoing: ServerResponse, response: Response): Promise<void> {
  const { status, headers, body } = response;
  outgoing.statusCode = status;
  for (const [name, value] of headers) {
    // An app's middleware may have set these already.
    if (name === 'vary' || name === 'set-cookie') outgoing.appendHeader(name, value);
    // The SDK's event streams ask for keep-alive, which would override the `close` that draining sets.
    else if (name !== 'connection') outgoing.setHeader(name, value);
  }
  if (body && headers.get('content-type')?.startsWith('text/event-stream')) {
    const { Readable, promises } = process.getBuiltinModule('node:stream');
    outgoing.flushHeaders();
    // It fails when the client leaves, and then cancels the stream.
    await promises.pipeline(Readable.fromWeb(body as ReadableStream), outgoing).catch(() => {});
  } else {
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  }
}

let turnEnd: Promise<void> | undefined;

/** Lets the calls that are ready write one after another. A write that has to wake its reader costs several times more. */
function endOfTurn(): Promise<void> {
  turnEnd ??= afterIo().then(() => {
    turnEnd = undefined;
  });
  return turnEnd;
}
