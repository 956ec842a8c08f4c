// Stops an HTTP server without failing a request. A proxy retries a POST that was refused a connection, but not one
// that it has already written, so no connection that may carry a request is dropped.
import type { RequestListener, Server, ServerResponse } from 'node:http';
import { Server as TcpServer } from 'node:net';
import { afterIo, InFlight, sleep } from '../../support/index.js';
import { waitUntil } from './wait.js';

/** With nothing new for this long, the kernel's queue is taken to be empty. */
const IDLE_QUIET_MS = 25;
/** Under traffic, a client may be in a call to another process, and come here next. */
const BUSY_QUIET_MS = 300;
const MAX_HOLD_MS = 1500;
/** How long idle connections stay open after the last activity, in case a request is on its way. */
const LINGER_MS = 500;

/** Answers the server's requests with `listener`, and gives the function that drains it. */
export function answerUntilDrained(
  server: Server,
  listener: RequestListener,
): (delayMs: number, timeoutMs: number) => Promise<void> {
  const unanswered = new InFlight<ServerResponse>();
  let draining = false;
  let held: Promise<void> | undefined;
  let lastArrivalAt = 0;
  let lastAnswerAt = 0;

  server.on('connection', () => {
    lastArrivalAt = performance.now();
  });

  server.on('request', async (request, response) => {
    // A subscription never ends by itself, so it is not waited for.
    const forget = request.headers['mcp-method'] === 'subscriptions/listen' ? undefined : unanswered.add(response);
    response.once('close', () => {
      forget?.();
      lastAnswerAt = performance.now();
    });
    if (draining) {
      lastArrivalAt = performance.now();
      endConnectionAfter(response);
    }
    if (held) await held;
    listener(request, response);
  });

  /** Closing a port resets the connections queued on it. New requests are held meanwhile, so that the queue empties. */
  async function closePort(maxHoldMs: number, onLastConnectionEnd: () => void): Promise<void> {
    const deadline = performance.now() + maxHoldMs;
    let startedAt: number;
    do {
      startedAt = performance.now();
      await sleep(Math.min(unanswered.size > 0 ? BUSY_QUIET_MS : IDLE_QUIET_MS, deadline - startedAt));
      await afterIo();
    } while (lastArrivalAt >= startedAt && performance.now() < deadline);
    // The HTTP server's own `close` would also drop the idle connections.
    TcpServer.prototype.close.call(server, onLastConnectionEnd);
  }

  return async (delayMs, timeoutMs) => {
    draining = true;
    unanswered.items().forEach(endConnectionAfter);
    await sleep(delayMs);

    const deadline = performance.now() + timeoutMs;
    let disconnected = false;
    held = closePort(Math.min(MAX_HOLD_MS, timeoutMs / 2), () => {
      disconnected = true;
    });
    await held;

    const closedAt = performance.now();
    const isQuiet = () => unanswered.size === 0 && performance.now() - Math.max(closedAt, lastAnswerAt) > LINGER_MS;
    await waitUntil(() => disconnected || isQuiet(), deadline);
    server.close().closeAllConnections();
  };
}

function endConnectionAfter(response: ServerResponse): void {
  if (!response.headersSent) response.setHeader('connection', 'close');
}
