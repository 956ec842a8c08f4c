import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLIENTS, connect, rawRequest } from './clients.js';
import { startNotesApi } from './notes.js';
import { eventually, spawnServer, startServer } from './servers.js';

async function spawnOnPort(options: object = {}) {
  const api = await startNotesApi();
  const server = spawnServer({ endpoint: api.endpoint, port: 0, ...options });
  await eventually(() => expect(server.output.stdout).toContain('/mcp'));
  return { ...server, api, url: server.output.stdout.trim() };
}

test.each(CLIENTS)('SIGTERM closes the port, and a running call of %s still ends well', async (kind) => {
  const { url, api, child, exited } = await spawnOnPort();
  const release = api.hold();
  const call = (await connect(kind, url)).callTool({ name: 'Echo' });
  await eventually(() => expect(api.requests).toHaveLength(1));

  child.kill('SIGTERM');
  await eventually(() => expect(fetch(new URL('/health', url))).rejects.toThrow());
  release();
  expect(await call).toMatchObject({ structuredContent: { echo: 'done' } });
  expect(await exited).toEqual([0, null]);
});

test.each([true, false])('under load, a request is answered or never connects (keepAlive: %s)', async (keepAlive) => {
  const { url, api, child, exited } = await spawnOnPort();
  const agent = new Agent({ keepAlive });
  const { body, ...init } = rawRequest('tools/call', { name: 'Echo' });
  async function callUntilFailure(): Promise<never> {
    for (;;) {
      const [response] = await once(request(url, { ...init, agent }).end(body), 'response');
      expect(await text(response)).toContain('"echo":"done"');
    }
  }
  const ends = Array.from({ length: 20 }, () => callUntilFailure().catch((error) => error.code ?? error));
  await eventually(() => expect(api.requests.length).toBeGreaterThan(100));

  child.kill('SIGTERM');
  expect(new Set(await Promise.all(ends))).toEqual(new Set(['ECONNREFUSED']));
  expect(await exited).toEqual([0, null]);
});

test('during drainDelayMs health and readiness fail while calls work, and a second signal ends it', async () => {
  const { url, child, exited } = await spawnOnPort({ drainDelayMs: 600_000 });
  expect((await fetch(new URL('/ready', url))).status).toBe(200);
  child.kill('SIGTERM');
  await eventually(async () => expect((await fetch(new URL('/health', url))).status).toBe(503));
  const ready = await fetch(new URL('/ready', url));
  expect([ready.status, await ready.json()]).toEqual([503, { status: 'draining' }]);
  const response = await fetch(url, rawRequest('tools/call', { name: 'Echo' }));
  expect([response.status, response.headers.get('connection')]).toEqual([200, 'close']);
  child.kill('SIGTERM');
  expect(await exited).toEqual([null, 'SIGTERM']);
});

test('a call that outlasts drainTimeoutMs is cut off, and close leaves no signal listener', async () => {
  const listeners = process.listenerCount('SIGTERM');
  const { url, api, close } = await startServer({ drainTimeoutMs: 50 });
  api.hold();
  const call = fetch(url, rawRequest('tools/call', { name: 'Echo' })).catch(() => 'cut off');
  await eventually(() => expect(api.requests).toHaveLength(1));
  await close();
  expect(await call).toBe('cut off');
  await eventually(() => expect(api.aborted).toBe(1));
  expect(process.listenerCount('SIGTERM')).toBe(listeners);
});

test('on stdio, SIGTERM waits for the running call', async () => {
  const api = await startNotesApi();
  const { child, output, exited } = spawnServer({ endpoint: api.endpoint });
  const release = api.hold();
  child.stdin.write(`${rawRequest('tools/call', { name: 'Echo' }).body}\n`);
  await eventually(() => expect(api.requests).toHaveLength(1));
  child.kill('SIGTERM');
  release();
  expect(await exited).toEqual([0, null]);
  expect(JSON.parse(output.stdout)).toMatchObject({ result: { structuredContent: { echo: 'done' } } });
});
