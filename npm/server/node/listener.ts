// Node's requests and responses, read and written as they are wherever the endpoint needs no web stream.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { afterIo, LightSignal } from '../../support/index.js';
import type { Endpoint } from '../http/index.js';
import { sendJson, sendResponse } from './respond.js';

export function createListener(endpoint: Endpoint): RequestListener {
  // Unlike the SDK's adapter, this one builds a request's parts only when they are used.
  return getRequestListener(
    async (request, bindings) => {
      const { incoming, outgoing } = bindings as { incoming: IncomingMessage; outgoing: ServerResponse };
      const signal = new LightSignal();
      if (outgoing.destroyed) signal.abort();
      outgoing.on('close', () => outgoing.writableEnded || signal.abort());
      const reply = await endpoint.answer({ request, signal, readBody: (take) => readBody(incoming, take) });
      if (reply instanceof Response) {
        await sendResponse(outgoing, reply);
      } else {
        await endOfTurn();
        sendJson(outgoing, typeof reply === 'string' ? [reply] : reply);
      }
      return RESPONSE_ALREADY_SENT;
    },
    { overrideGlobalObjects: false },
  );
}

let turnEnd: Promise<void> | undefined;

/** Lets the calls that are ready write one after another. A write that has to wake its reader costs several times more. */
function endOfTurn(): Promise<void> {
  turnEnd ??= afterIo().then(() => {
    turnEnd = undefined;
  });
  return turnEnd;
}

function readBody(incoming: IncomingMessage, take: (chunk: Uint8Array) => boolean): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    if (incoming.destroyed) return reject(incoming.errored);
    function onData(chunk: Uint8Array): void {
      if (take(chunk)) return;
      incoming.off('data', onData).pause();
      resolve();
    }
    incoming.on('data', onData).on('end', resolve).on('error', reject);
  }).then(endOfTurn);
}
