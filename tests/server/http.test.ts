import { once } from 'node:events';
import { request } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { build } from 'esbuild';
import { execa } from 'execa';
import { createHandler, type Registry, serve } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { listen } from '../support/listen.js';
import { CLIENTS, connect, rawRequest } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { eventually, spawnScript, startServer } from './servers.js';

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

test('says once where it listens', async () => {
  const { url, logged } = await startServer();
  expect(logged().match(/Listening on .*/g)).toEqual([`Listening on ${url}`]);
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

test('a request that a proxy passed on is refused by `serve` on loopback too, except on the health route', async () => {
  const fromAfar = { 'x-forwarded-for': '203.0.113.7' };
  const { url } = await startServer();
  expect((await fetch(url, rawRequest('tools/list', {}, fromAfar))).status).toBe(403);
  expect((await fetch(new URL('/health', url), { headers: fromAfar })).status).toBe(200);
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

test('the SDK is loaded by the first request that needs it, and a plain call or list needs none', async () => {
  const { endpoint } = await startNotesApi();
  const requests = [
    rawRequest('tools/list'),
    rawRequest('tools/call', { name: 'Echo' }),
    rawRequest('server/discover'),
  ];
  const script = `
    const { defineTool, serve } = require('graphql-codegen-mcp/server');
    const tools = [defineTool({ name: 'Echo', description: 'Echoes', handler: () => 'hi' })];
    serve({ tools, endpoint: '${endpoint}', port: 0 }).then(async ({ url }) => {
      for (const request of ${JSON.stringify(requests)}) {
        const { status } = await fetch(url, request);
        console.log(status, Object.keys(require.cache).some((file) => file.includes('@modelcontextprotocol')));
      }
      process.exit();
    });
  `;
  const { stdout } = await execa(process.execPath, ['--input-type=commonjs', '-e', script], {
    cwd: notes.project.directory,
  });
  expect(stdout.split('\n')).toEqual(['200 false', '200 false', '200 true']);
});

test("a plain call names none of the globals that load Node's `fetch`", async () => {
  const { endpoint } = await startNotesApi();
  notes.project.write({
    'no-fetch.mjs': `
      for (const name of ['fetch', 'Headers', 'Request', 'Response', 'FormData']) {
        Object.defineProperty(globalThis, name, { get: () => process.exit(1) });
      }
      const { serve } = await import('graphql-codegen-mcp/server');
      const { allMcpTools } = await import('./tools.compiled.mjs');
      console.log((await serve({ tools: allMcpTools, endpoint: '${endpoint}', port: 0 })).url);
    `,
  });
  const { output } = spawnScript(notes.project.path('no-fetch.mjs'));
  await eventually(() => expect(output.stdout).toContain('/mcp'));
  const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
  const response = await fetch(output.stdout.trim(), rawRequest('tools/call', { name: 'Echo' }, { traceparent }));
  expect(await response.json()).toMatchObject({ result: { structuredContent: { echo: 'done' } } });
});

test('a resource that is registered twice stops start-up', async () => {
  function register(server: Registry): void {
    for (const name of ['a', 'b']) server.registerResource(name, 'notes://same', {}, () => ({ contents: [] }));
  }
  await expect(startServer({ register })).rejects.toThrow('notes://same is already registered');
  const options = { tools: [], endpoint: 'http://127.0.0.1/graphql', register };
  expect(() => createHandler(options)).toThrow('notes://same is already registered');
});
