// A fetch-style handler, given requests that Express or Fastify may already have routed and read.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { log } from '../../support/index.js';
import type { FetchHandler, NodeHandler } from './index.js';
import { sendResponse } from './respond.js';

interface FrameworkRequest extends IncomingMessage {
  /** Express takes the path that a middleware is mounted at out of `url`. */
  originalUrl?: string;
  body?: unknown;
  /** The adapter reads this in place of the stream. */
  rawBody?: unknown;
}

export function mount(handler: FetchHandler): NodeHandler {
  const listener = getRequestListener(
    async (request, { outgoing }) => {
      await sendResponse(outgoing as ServerResponse, await handler(request));
      return RESPONSE_ALREADY_SENT;
    },
    { overrideGlobalObjects: false },
  );

  return async (request: FrameworkRequest, response, bodyOrNext) => {
    // The client left during the app's middleware, so no event will cancel its call.
    if (response.destroyed) return;
    request.url = request.originalUrl ?? request.url;
    if ((request.readableDidRead || request.readableEnded) && !Buffer.isBuffer(request.rawBody)) {
      const body = typeof bodyOrNext === 'function' ? request.body : (bodyOrNext ?? request.body);
      if (body === undefined && request.readableDidRead) {
        log("The app has read a request's body. Give it to the handler as the third argument.");
      }
      request.rawBody = bytesOf(body);
    }
    await listener(request, response);
  };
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
