import { once } from 'node:events';
import { request } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { build } from 'esbuild';
import { createHandler, serve } from 'graphql-codegen-mcp/server';
import { describe, expect, test } from 'vitest';
import { listen } from '../support/listen.js';
import { CLIENTS, connect, rawRequest } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { startServer } from './servers.js';

/** `fetch` does not let its caller set Host. */
async function statusWithHost(url: string | URL, host: string): Promise<number> {
  const { body, ...init } = rawRequest('tools/list', {}, { host });
  const [response] = await once(request(url, init).end(body), 'response');
  return response.resume().statusCode;
}

test('binds to loopback on a free port, with a health route', async () => {
  const { url } = await startServer();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]\d*\/mcp$/);
  expect(await (await fetch(new URL('/health', url))).json()).toEqual({ status: 'ok' });
  expect((await fetch(new URL('/other', url))).status).toBe(404);
  expect((await fetch(url)).status).toBe(405);
});

test('the routes can be moved', async () => {
  const { url } = await startServer({ path: '/tools', healthPath: false });
  expect((await fetch(url, rawRequest('tools/list'))).status).toBe(200);
  for (const path of ['/mcp', '/health']) expect((await fetch(new URL(path, url))).status).toBe(404);
});

test('refuses another address with no auth, unless told that it is meant', async () => {
  await expect(startServer({ host: '0.0.0.0' })).rejects.toThrow(/no `auth`.*allowUnauthenticated/);
  const { url } = await startServer({ host: '0.0.0.0', allowUnauthenticated: true, tools: [] });
  expect((await fetch(url, rawRequest('tools/list'))).status).toBe(200);
});

test('a port that is taken, or auth on stdio, stops start-up', async () => {
  const { url, api } = await startServer();
  const options = { tools: [], endpoint: api.endpoint };
  await expect(serve({ ...options, port: Number(new URL(url).port) })).rejects.toThrow('EADDRINUSE');
  await expect(serve({ ...options, auth: { issuer: url, audience: url } })).rejects.toThrow('`auth` needs `port`');
});

test('checks Host, except on the health route', async () => {
  const { url } = await startServer({ allowedHosts: ['mcp.example'] });
  expect(await statusWithHost(url, 'localhost:1234')).toBe(200);
  expect(await statusWithHost(url, 'MCP.example:8443')).toBe(200);
  expect(await statusWithHost(url, 'other.example')).toBe(403);
  expect(await statusWithHost(new URL('/health', url), 'other.example')).toBe(200);
  expect(await statusWithHost((await startServer({ allowedHosts: 'any' })).url, 'other.example')).toBe(200);
});

describe('a request that a proxy passed on', () => {
  const options = { tools: [], endpoint: 'http://127.0.0.1/graphql' };
  const list = (headers: object, more: object = {}) =>
    createHandler({ ...options, ...more })(new Request('http://localhost/mcp', rawRequest('tools/list', {}, headers)));
  const fromAfar = { 'x-forwarded-for': '203.0.113.7' };

  test.each([
    ['x-forwarded-for', '203.0.113.7'],
    ['x-forwarded-for', '127.0.0.1, 10.0.0.7, ::1'],
    ['x-forwarded-for', '::ffff:203.0.113.7'],
    ['x-forwarded-host', 'localhost.mcp.example:443'],
    ['x-forwarded-host', '127.0.0.1.mcp.example'],
    ['x-real-ip', '2001:db8::1'],
    ['cf-connecting-ip', '203.0.113.7'],
    ['forwarded', 'for=127.0.0.1;Host="mcp.example"'],
    ['forwarded', 'for="127.0.0.1, for="[2001:db8::1]:4711"'],
    ['forwarded', 'for=unknown'],
  ])('with %s: %s is refused, with the cause and the remedy', async (name, value) => {
    const response = await list({ [name]: value });
    expect(response.status).toBe(403);
    expect(await response.text()).toMatch(new RegExp(`${name}.*no \`auth\`.*allowUnauthenticated`));
  });

  test.each([
    { 'x-forwarded-for': '::1', 'x-forwarded-host': 'localhost:3000', 'x-forwarded-proto': 'http' },
    { 'x-forwarded-for': '::ffff:127.0.0.1, 127.0.0.2:4711', 'x-forwarded-host': 'App.localhost', 'x-real-ip': '' },
    { forwarded: 'for="[::1]:4711";host="127.0.0.1:3000";proto=http;by=_proxy' },
  ])('on loopback is served: %j', async (headers) => {
    expect((await list(headers)).status).toBe(200);
  });

  test('is served once something guards it, which `allowedHosts` does not say', async () => {
    expect((await list(fromAfar, { allowedHosts: 'any' })).status).toBe(403);
    expect((await list(fromAfar, { allowUnauthenticated: true })).status).toBe(200);
    const auth = { verify: () => ({ sub: 'ann' }) };
    expect((await list({ ...fromAfar, authorization: 'Bearer key' }, { auth })).status).toBe(200);
  });

  test('is refused by `serve` on loopback too, except on the health route', async () => {
    const { url } = await startServer();
    expect((await fetch(url, rawRequest('tools/list', {}, fromAfar))).status).toBe(403);
    expect((await fetch(new URL('/health', url), { headers: fromAfar })).status).toBe(200);
  });
});

test.each([
  ['https://app.example', 200, 'https://app.example'],
  ['http://localhost:5173', 200, null],
  ['http://app.example', 403, null],
  ['https://app.example:8443', 403, null],
  ['https://other.example', 403, null],
  ['null', 403, null],
])('Origin %s gets %i', async (origin, status, allowed) => {
  const { url } = await startServer({ allowedOrigins: ['https://app.example'] });
  const response = await fetch(url, rawRequest('tools/list', {}, { origin }));
  expect([response.status, response.headers.get('access-control-allow-origin')]).toEqual([status, allowed]);
});

test('answers a preflight for a listed origin', async () => {
  const origin = 'https://app.example';
  const { url } = await startServer({ allowedOrigins: [origin] });
  const headers = { origin, 'access-control-request-headers': 'authorization, mcp-method' };
  const response = await fetch(url, { method: 'OPTIONS', headers });
  expect(response.status).toBe(204);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'access-control-allow-origin': origin,
    'access-control-allow-headers': 'authorization, mcp-method',
    'access-control-expose-headers': expect.stringContaining('www-authenticate'),
  });
});

test('caps a body, with or without a length, and refuses one that is not JSON', async () => {
  const { url, api } = await startServer({ maxRequestBytes: 1000 });
  const large = rawRequest('tools/call', { name: 'Echo', arguments: { text: 'x'.repeat(1000) } });
  const statusOf = async (init: RequestInit) => (await fetch(url, { ...large, ...init })).status;
  expect(await statusOf({})).toBe(413);
  expect(await statusOf({ body: new Blob([large.body]).stream(), duplex: 'half' } as RequestInit)).toBe(413);
  expect(await statusOf({ body: '{' })).toBe(400);
  const latin1 = Buffer.from(large.body.replace(/x{1000}/, 'Besançon'), 'latin1');
  expect(await (await fetch(url, { ...large, body: latin1 })).text()).toContain('not UTF-8');
  expect(await statusOf({ body: 'null' })).toBe(400);
  expect(await statusOf({ body: '{}', headers: { 'content-type': 'text/plain' } })).toBe(415);
  expect(api.requests).toEqual([]);
});

test.each(CLIENTS)('createHandler mounts in an existing app: %s', async (kind) => {
  const { endpoint } = await startNotesApi();
  const handler = createHandler({ tools: [notes.tool('Echo')], endpoint, path: '/api/mcp', audit: () => {} });
  const origin = await listen(getRequestListener(handler, { overrideGlobalObjects: false }));

  const client = await connect(kind, `${origin}/api/mcp`);
  const result = await client.callTool({ name: 'Echo', arguments: { text: 'hi' } });
  expect(result.structuredContent).toEqual({ echo: 'hi' });
});

test("a bundle of createHandler imports nothing of Node's", async () => {
  const { outputFiles } = await build({
    stdin: {
      contents: "export { createHandler } from 'graphql-codegen-mcp/server'",
      resolveDir: notes.project.directory,
    },
    bundle: true,
    format: 'esm',
    conditions: ['workerd'],
    external: ['node:*', 'http', 'http2', 'stream', 'crypto'],
    write: false,
  });
  const imports = outputFiles[0]?.text.match(/(?<=^import .*")[^"]+(?=";$)/gm);
  expect(imports).toBeNull();
});
