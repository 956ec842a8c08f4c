// 50,000 calls over HTTP leave the server's memory flat. Run it with `npm run test:memory [-- --short]`.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

// The short run has the same limit, so it notices a leak of 130 bytes a call, and plants none.
const { short } = parseArgs({ options: { short: { type: 'boolean' } } }).values;

const CALLS = short ? 20_000 : 50_000;
/** Until then, the heap grows with compiled code. */
const WARM_UP_CALLS = 10_000;
const LEAKING_CALLS = 12_000;
/** 33 bytes for each call of a full run after the warm-up. A sound server levels off at about half of it. */
const MAX_GROWTH_BYTES = 1280 * 1024;
const CONNECTIONS = 16;

const TOOL = 'SearchClinicByCity';
const data = { searchClinic: { count: 0, elems: [] } };

/** By the first word of the city: the API's status and body. */
const ANSWERS: Record<string, [number, string]> = {
  found: [200, JSON.stringify({ data })],
  errors: [200, '{"errors":[{"message":"No such city"}]}'],
  misshapen: [200, '{"data":{"searchClinic":7}}'],
  broken: [500, '<h1>Broken</h1>'],
};

/** No two calls are alike, so a cache keyed by anything that a caller sends would grow. */
const KINDS: ((id: number) => [name: string, args: object, expected: RegExp])[] = [
  ...Array(5).fill((id: number) => [TOOL, { cityName: `found ${id}` }, /"structuredContent":\{"searchClinic"/]),
  (id) => [TOOL, { cityName: `errors ${id}` }, /No such city/],
  (id) => [TOOL, { cityName: `misshapen ${id}` }, /"isError":true/],
  (id) => [TOOL, { cityName: `broken ${id}` }, /HTTP 500/],
  (id) => [TOOL, { [`key${id}`]: 1 }, /unknown key/],
  (id) => [`Absent${id}`, {}, /-32602/],
  (id) => [TOOL, { cityName: `found ${id}` }, /"structuredContent":\{"searchClinic"/],
];

const api = createServer(async (incoming, response) => {
  const { variables } = (await json(incoming)) as { variables: { cityName: string } };
  const [status, body] = ANSWERS[variables.cityName.split(' ')[0] as string] as [number, string];
  response.writeHead(status, { 'content-type': 'application/json' }).end(body);
});
api.keepAliveTimeout = 0;
await once(api.listen(0, '127.0.0.1').unref(), 'listening');

const module = new URL('../../examples/clinic/dataspace-graphql.ts', import.meta.url).href;
const endpoint = `http://127.0.0.1:${(api.address() as AddressInfo).port}/graphql`;
const server = fork(new URL('measured-server.mjs', import.meta.url), [module, endpoint], {
  execArgv: [...process.execArgv, '--expose-gc'],
});
server.on('exit', () => assert.fail('The server stopped'));
const [url] = await once(server, 'message');

async function call(id: number): Promise<void> {
  const [name, args, expected] = (KINDS[id % KINDS.length] as (typeof KINDS)[number])(id);
  const version = id % 4 === 0 ? '2025-11-25' : '2026-07-28';
  const envelope = {
    'io.modelcontextprotocol/protocolVersion': version,
    'io.modelcontextprotocol/clientInfo': { name: `client ${id}`, version: '1' },
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const params = { name, arguments: args, ...(version === '2026-07-28' && { _meta: envelope }) };
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': version,
    'mcp-method': 'tools/call',
    'mcp-name': name,
    ...(id % 100 === 1 && { connection: 'close' }),
  };
  const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params });
  const [response] = await once(request(url, { method: 'POST', headers }).end(body), 'response');
  assert.match(await text(response), expected);
}

let made = 0;

async function bytesAfter(calls: number, { startLeaking = false } = {}): Promise<number> {
  const callInTurn = async () => {
    while (made < calls) await call(made++);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, callInTurn));
  server.send({ startLeaking });
  const [bytes] = await once(server, 'message');
  console.log(`${Math.round(bytes / 1024)} KiB after ${calls} calls`);
  return bytes;
}

const warm = await bytesAfter(WARM_UP_CALLS);
for (let calls = 2 * WARM_UP_CALLS; calls < CALLS; calls += WARM_UP_CALLS) await bytesAfter(calls);
const last = await bytesAfter(CALLS, { startLeaking: true });
assert(last - warm < MAX_GROWTH_BYTES, `The server's memory grew by ${last - warm} bytes`);

if (!short) {
  console.log('Now the server keeps each audit record, which the same limit must catch');
  const leaking = await bytesAfter(CALLS + LEAKING_CALLS);
  assert(leaking - last > MAX_GROWTH_BYTES, 'A planted leak went unnoticed');
}
server.removeAllListeners('exit').disconnect();
api.closeAllConnections();
