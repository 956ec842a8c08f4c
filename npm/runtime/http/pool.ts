// The pooled client, which costs a call a fraction of what `fetch` does. It stands on Node's own agents, since undici
// takes longer to load than the rest of a server. Node's modules are not imported, so that any platform can bundle this.
import type { Agent, IncomingHttpHeaders } from 'node:http';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { memoized, type Signal } from '../../support/index.js';
import { proxyFor } from './proxy.js';
import type { AnswerHead, Body, HttpRequest } from './types.js';

/** As `fetch` would add them. GitHub refuses a request with no user agent. */
const CLIENT_HEADERS = { 'user-agent': 'node', 'accept-encoding': 'gzip, deflate' };

/** Many servers close an idle connection after 5 s without saying so, and a mutation cannot be sent again. */
const IDLE_MS = 4000;
const CONNECT_MS = 10_000;

/** It has the settings of Node's global agent, such as a client certificate. */
const agentOf = /* @__PURE__ */ memoized((node: typeof import('node:http')): Agent => {
  const options = {
    ...Reflect.get(node.globalAgent, 'options'),
    keepAlive: true,
    timeout: IDLE_MS,
    proxyEnv: undefined,
  };
  return new node.Agent(options);
});

export function sendOnPool(request: HttpRequest, body: Body, signal: Signal): Promise<AnswerHead> {
  const { url, method = 'POST' } = request;
  const bytes = request.body === undefined ? undefined : Buffer.from(request.body);
  // As under `fetch`, no header names another host.
  const headers: Record<string, string> = { ...CLIENT_HEADERS, ...request.headers, host: url.host };
  if (bytes) headers['content-length'] = String(bytes.length);

  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    let connection: { destroy(): void } | undefined;
    const abort = (): void => fail(signal.reason);
    signal.addEventListener('abort', abort);

    function fail(error: unknown): void {
      signal.removeEventListener('abort', abort);
      reject(error);
      connection?.destroy();
    }

    function read(status: number, received: IncomingHttpHeaders, stream: Readable): void {
      function end(): void {
        signal.removeEventListener('abort', abort);
        resolve({ status, headers: headersOf(received) });
      }
      connection = stream;
      stream.on('error', fail).on('end', end);
      stream.on('data', (chunk: Buffer) => {
        const wait = body.add(chunk);
        if (wait) stream.pause();
        wait?.then(() => stream.resume(), fail);
        if (!body.isTooLarge) return;
        end();
        stream.destroy();
      });
    }

    const proxy = proxyFor(url);
    if (proxy) {
      proxy({ method, headers, body: bytes }, signal).then((got) => read(got.statusCode, got.headers, got.body), fail);
      return;
    }
    const isSecure = url.protocol === 'https:';
    const node = process.getBuiltinModule(isSecure ? 'node:https' : 'node:http') as typeof import('node:http');
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const options = { host, port: url.port, path: url.pathname + url.search, method, headers, agent: agentOf(node) };
    const sent = node.request(options, (answer) => read(answer.statusCode ?? 0, answer.headers, answer));
    if (!sent.reusedSocket) sent.once('socket', (socket) => limitConnecting(socket, isSecure));
    connection = sent.on('error', fail).end(bytes);
  });
}

/** The code tells that nothing was sent, which a call's own deadline cannot. */
function limitConnecting(socket: Socket, isSecure: boolean): void {
  if (!socket.connecting) return;
  const giveUp = () =>
    socket.destroy(Object.assign(new Error('Connecting timed out.'), { code: 'ERR_CONNECT_TIMEOUT' }));
  const timer = setTimeout(giveUp, CONNECT_MS);
  for (const event of [isSecure ? 'secureConnect' : 'connect', 'close']) socket.once(event, () => clearTimeout(timer));
}

function headersOf(received: IncomingHttpHeaders): AnswerHead['headers'] {
  return {
    get: (name) => received[name]?.toString() ?? null,
    *[Symbol.iterator]() {
      for (const [name, value] of Object.entries(received)) yield [name, String(value)];
    },
  };
}
