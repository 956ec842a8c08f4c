// The pooled client, which costs a call a fraction of what `fetch` does. It stands on Node's own agents, since undici
// takes longer to load than the rest of a server. Node's modules are not imported, so that any platform can bundle this.
import type { Agent, IncomingHttpHeaders } from 'node:http';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import type { Signal } from '../../support/index.js';
import { proxyFor } from './proxy.js';
import type { AnswerHead, Body, HttpRequest } from './types.js';

/** As `fetch` would add them. GitHub refuses a request with no user agent. */
const CLIENT_HEADERS = { 'user-agent': 'node', 'accept-encoding': 'gzip, deflate' };

/** Many servers close an idle connection after 5 s without saying so, and a mutation cannot be sent again. */
const IDLE_MS = 4000;
const CONNECT_MS = 10_000;

interface Client {
  http: typeof import('node:http');
  agent: Agent;
}

/** By protocol. Each agent has the settings of Node's global one, such as a client certificate. */
const clients: Record<string, Client> = {};

function createClient(isSecure: boolean): Client {
  const http = process.getBuiltinModule(isSecure ? 'node:https' : 'node:http') as typeof import('node:http');
  const options = {
    ...Reflect.get(http.globalAgent, 'options'),
    keepAlive: true,
    timeout: IDLE_MS,
    proxyEnv: undefined,
  };
  return { http, agent: new http.Agent(options) };
}

export function sendOnPool(request: HttpRequest, body: Body, signal: Signal): Promise<AnswerHead> {
  const { url, method = 'POST', body: text = '' } = request;
  const length = Buffer.byteLength(text);
  // As under `fetch`, no header names another host.
  const headers: Record<string, string> = { ...CLIENT_HEADERS, ...request.headers, host: url.host };
  if (length > 0) headers['content-length'] = String(length);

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
      proxy({ method, headers, body: request.body }, signal).then(
        (got) => read(got.statusCode, got.headers, got.body),
        fail,
      );
      return;
    }
    const isSecure = url.protocol === 'https:';
    clients[url.protocol] ??= createClient(isSecure);
    const { http, agent } = clients[url.protocol] as Client;
    const host = url.hostname.replace(/^\[|\]$/g, '');
    // As a flat list, they are written without being stored first.
    const list: string[] = [];
    for (const name in headers) list.push(name, headers[name] as string);
    const options = { host, port: url.port, path: url.pathname + url.search, method, headers: list, agent };
    const sent = http.request(options, (answer) => read(answer.statusCode ?? 0, answer.headers, answer));
    if (!sent.reusedSocket) sent.once('socket', (socket) => limitConnecting(socket, isSecure));
    // Text goes in one write with the headers, and in their encoding.
    connection = sent.on('error', fail).end(length === text.length ? text : Buffer.from(text), 'latin1');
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
