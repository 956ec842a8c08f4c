// A fetch-style handler, given requests that Express or Fastify may already have routed and read.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { log } from '../../support/index.js';
import { toRequest } from '../http/index.js';
import { respond } from './listener.js';

interface FrameworkRequest extends IncomingMessage {
  /** Express takes the path that a middleware is mounted at out of `url`. */
  originalUrl?: string;
  body?: unknown;
  rawBody?: unknown;
}

export async function answerMounted(
  handler: (request: Request) => Promise<Response>,
  incoming: FrameworkRequest,
  outgoing: ServerResponse,
  bodyOrNext: unknown,
): Promise<void> {
  // No `Request` can have this method.
  if (incoming.method === 'TRACE') return void outgoing.writeHead(405, { allow: 'POST' }).end();
  incoming.url = incoming.originalUrl ?? incoming.url;
  const body = incoming.method === 'GET' || incoming.method === 'HEAD' ? null : bodyOf(incoming, bodyOrNext);
  const init = { body, duplex: 'half' } as RequestInit;
  await respond(incoming, outgoing, async (request) => handler(toRequest(request, init)));
}

function bodyOf(incoming: FrameworkRequest, bodyOrNext: unknown): Buffer | IncomingMessage {
  if (Buffer.isBuffer(incoming.rawBody)) return incoming.rawBody;
  if (!incoming.readableDidRead && !incoming.readableEnded) return incoming;
  const body = typeof bodyOrNext === 'function' ? incoming.body : (bodyOrNext ?? incoming.body);
  if (body === undefined && incoming.readableDidRead) {
    log("The app has read a request's body. Give it to the handler as the third argument.");
  }
  return bytesOf(body);
}

/** What cannot be written back as it came gives no bytes, which are refused as invalid JSON. */
function bytesOf(body: unknown): Buffer {
  if (typeof body === 'string' || body instanceof Uint8Array) return Buffer.from(body);
  try {
    return Buffer.from(JSON.stringify(body, refuseInfinity) ?? '');
  } catch {
    return Buffer.alloc(0);
  }
}

/** `1e999` is parsed as Infinity, and would be written as null, which may be a valid argument. */
function refuseInfinity(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('A number is too large.');
  return value;
}
