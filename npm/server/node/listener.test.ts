import { EventEmitter, once } from 'node:events';
import { Agent, createServer, type IncomingMessage, type RequestOptions, request } from 'node:http';
import { connect, constants, createServer as createHttp2Server } from 'node:http2';
import { type AddressInfo, createConnection, type Server } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { defineTool } from '../define-tool/index.js';
import { createHandler } from '../http/index.js';
import { serve, toNodeHandler } from './index.js';

const tools = [
  defineTool({
    name: 'Headers',
    description: 'Uses the headers of its request',
    handler(_, { caller: { headers = new Headers() } }) {
      const early = [headers.get('X-Team'), headers.get('constructor'), headers.has('x-other')];
      headers.set('x-team', 'red');
      return {
        seen: [...early, headers instanceof Headers, headers.get('x-team'), new Headers(headers).get('x-team')],
      };
    },
  }),
];
const options = { tools, endpoint: 'http://127.0.0.1/graphql', audit() {}, maxRequestBytes: 1000 };
const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', 'x-team': 'blue' };
const CALL = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'Headers' } });
const ANSWER = { result: { structuredContent: { seen: ['blue', null, false, true, 'red', 'red'] } } };

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

async function served(): Promise<string> {
  const { url, close } = await serve({ ...options, port: 0, drainTimeoutMs: 0 });
  onTestFinished(close);
  return url;
}

const mounted = (): Promise<string> => listen(createServer(toNodeHandler(createHandler(options))));

/** With no length, so that the body is read. */
async function post(url: string, more: RequestOptions = {}, body = CALL): Promise<IncomingMessage> {
  const sent = request(url, { method: 'POST', headers: HEADERS, agent: false, ...more });
  sent.write(body);
  return (await once(sent.end(), 'response'))[0];
}

describe.each([
  ['serve', served],
  ['toNodeHandler', mounted],
])('%s', (_, start) => {
  test("gives a tool the request's headers as `Headers`", async () => {
    expect(await json(await post(await start()))).toMatchObject(ANSWER);
  });

  test('takes a query string or an absolute target, and no path that parsing would change', async () => {
    const url = await start();
    const statusOf = async (more: RequestOptions) => (await post(url, more)).resume().statusCode;
    for (const path of ['/mcp?a=/../b', url]) expect(await statusOf({ path }), path).toBe(200);
    for (const path of ['/a/../mcp', '/a/%2e%2e/mcp', '/a\\..\\mcp']) expect(await statusOf({ path }), path).toBe(400);
    expect(await statusOf({ path: '/a', headers: { ...HEADERS, host: 'localhost/mcp?' } })).toBe(400);
  });

  test('what no `Request` can hold is the fault of the client', async () => {
    const url = await start();
    const statusOf = async (more: RequestOptions) => (await post(url, more, '')).resume().statusCode;
    expect(await statusOf({ method: 'TRACE' })).toBe(405);
    expect(await statusOf({ headers: { ...HEADERS, host: 'ann@localhost' } })).toBe(400);
  });

  test('with no Host, as in a probe over HTTP/1.0, only the health route answers', async () => {
    const { port } = new URL(await start());
    function statusOf(path: string): Promise<string | undefined> {
      const socket = createConnection(Number(port), '127.0.0.1');
      socket.write(`GET ${path} HTTP/1.0\r\n\r\n`);
      return text(socket).then((answer) => answer.split(' ')[1]);
    }
    expect([await statusOf('/health'), await statusOf('/mcp')]).toEqual(['200', '403']);
  });

  test('a connection whose body was refused carries the next call', async () => {
    const [url, agent] = [await start(), new Agent({ keepAlive: true, maxSockets: 1 })];
    onTestFinished(() => agent.destroy());
    const refused = await post(url, { agent }, ' '.repeat(300_000));
    const { socket, statusCode } = refused;
    await text(refused);
    const next = await post(url, { agent });
    expect([statusCode, next.socket === socket]).toEqual([413, true]);
    expect(await json(next)).toMatchObject(ANSWER);
  });

  test('a refused body that never ends loses its connection', async () => {
    const sent = request(await start(), { method: 'POST', headers: HEADERS, agent: new Agent({ keepAlive: true }) });
    sent.on('error', () => {}).write(' '.repeat(2000));
    const [{ statusCode, socket }] = await once(sent, 'response');
    expect(statusCode).toBe(413);
    await once(socket, 'close');
  });
});

test('toNodeHandler answers over HTTP/2', async () => {
  const handler = toNodeHandler(createHandler(options));
  const session = connect(await listen(createHttp2Server(handler as () => unknown)));
  onTestFinished(() => session.destroy());
  const stream = session.request({ ':method': 'POST', ':path': '/mcp', ...HEADERS });
  expect(await json(stream.end(CALL))).toMatchObject(ANSWER);
});

test('over HTTP/2 too, a client that leaves aborts its request', async () => {
  const arrivals = new EventEmitter();
  const handler = toNodeHandler((request) => new Promise(() => arrivals.emit('request', request)));
  const session = connect(await listen(createHttp2Server(handler as () => unknown)));
  onTestFinished(() => session.destroy());
  const stream = session.request({ ':method': 'POST', ':path': '/mcp', ...HEADERS }).end(CALL);
  const [{ signal }] = await once(arrivals, 'request');
  stream.close(constants.NGHTTP2_CANCEL);
  await expect.poll(() => signal.aborted).toBe(true);
});

test("a call over HTTP/1.0, as from nginx's bare `proxy_pass`, is refused where nothing guards the server", async () => {
  const { host, port } = new URL(await served());
  const socket = createConnection(Number(port), '127.0.0.1');
  const head = `POST /mcp HTTP/1.0\r\nHost: ${host}\r\nContent-Type: application/json\r\nContent-Length: ${CALL.length}`;
  socket.write(`${head}\r\n\r\n${CALL}`);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 403.*over HTTP\/1.0.*allowUnauthenticated/s);
});
