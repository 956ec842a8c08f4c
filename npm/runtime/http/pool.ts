// The pooled client, which costs a call a fraction of what `fetch` does. It stands on Node's own agents, since undici
// takes longer to load than the rest of a server. Node's modules are not imported, so that any platform can bundle this.
import type * as Http from 'node:http';
import type { Socket } from 'node:net';
import { once, type Signal } from '../../support/index.js';
import { proxyFor, sendByProxy } from './proxy.js';
import type { HttpRequest, Incoming } from './types.js';
import { USER_AGENT } from './user-agent.js';

const CLIENT_HEADERS = { 'user-agent': USER_AGENT, 'accept-encoding': 'gzip, deflate' };

/** Many servers close an idle connection after 5 s without saying so, and a mutation cannot be sent again. */
const IDLE_MS = 4000;
const CONNECT_MS = 10_000;

/** Its agent has the settings of Node's global one, such as a client certificate. */
function createClient(name: string): { http: typeof Http; agent: Http.Agent } {
  const http = process.getBuiltinModule(name) as typeof Http;
  const own = { keepAlive: true, timeout: IDLE_MS, proxyEnv: undefined };
  return { http, agent: new http.Agent({ ...Reflect.get(http.globalAgent, 'options'), ...own }) };
}

const plainClient = /* @__PURE__ */ once(() => createClient('node:http'));
const secureClient = /* @__PURE__ */ once(() => createClient('node:https'));

export function sendOnPool(request: HttpRequest, signal: Signal): Promise<Incoming> {
  const { url, method = 'POST', body: content = '' } = request;
  const length = Buffer.byteLength(content);
  // As under `fetch`, no header names another host.
  const headers: Record<string, string> = { ...CLIENT_HEADERS, ...request.headers, host: url.host };
  if (length > 0) headers['content-length'] = String(length);
  const proxy = proxyFor(url);
  if (proxy) return sendByProxy(proxy, { ...request, headers }, signal);

  const isSecure = url.protocol === 'https:';
  const { http, agent } = isSecure ? secureClient() : plainClient();
  const host = url.hostname.replace(/^\[|\]$/g, '');
  // As a flat list, they are written without being stored first.
  const list: string[] = [];
  for (const name in headers) list.push(name, headers[name] as string);
  const options = { host, port: url.port, path: url.pathname + url.search, method, headers: list, agent };

  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const sent = http.request(options, (body) => {
      connection = body;
      resolve({ status: body.statusCode ?? 0, headers: body.headers, body });
    });
    let connection: { destroy(reason: Error): void } = sent;
    const abort = (): void => connection.destroy(signal.reason as Error);
    signal.addEventListener('abort', abort);
    sent.on('error', reject).on('close', () => signal.removeEventListener('abort', abort));
    if (!sent.reusedSocket) sent.once('socket', (socket) => limitConnecting(socket, isSecure));
    // Text goes in one write with the headers, and in their encoding.
    sent.end(length === content.length ? content : Buffer.from(content as string), 'latin1');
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
