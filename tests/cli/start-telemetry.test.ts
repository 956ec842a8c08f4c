// `start` with OpenTelemetry's real SDK, and a collector on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { rawRequest, rawResult } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { createProject } from '../support/project.js';
import { command } from './command.js';
import { eventually } from './dev-session.js';

async function startCollector(status = 200) {
  const exports: Record<string, { body: string; type: unknown; key: unknown }> = {};
  const server = createServer(async (request, response) => {
    const { url = '', headers } = request;
    exports[url] = { body: await text(request), type: headers['content-type'], key: headers['x-key'] };
    response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, exports };
}

async function start(env: Record<string, string>, server: object = {}, beforeAnswer = async () => {}) {
  const api = await startBackend(() => beforeAnswer().then(() => ({ data: { motto: 'On' } })));
  const file = { schema: 'schema.graphql', documents: 'motto.graphql' };
  const { directory } = createProject({
    'schema.graphql': 'type Query { motto: String }',
    'motto.graphql': 'query Motto { motto }',
    'mcp.yml': JSON.stringify({ ...file, server: { name: 'shelf', endpoint: api.endpoint, ...server } }),
  });
  const child = execa(command, ['start'], { cwd: directory, env, reject: false, forceKillAfterDelay: false });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, api };
}

async function callOnStdio(env: Record<string, string>) {
  const { child } = await start(env);
  child.stdin.end(`${rawRequest('tools/call', { name: 'Motto' }).body}\n`);
  const { stdout, stderr, exitCode } = await child;
  expect([exitCode, JSON.parse(stdout).result.structuredContent]).toEqual([0, { motto: 'On' }]);
  return stderr;
}

test('the end of stdin sends spans and metrics, and the SDK prints nothing to stdout', async () => {
  const { origin, exports } = await startCollector();
  const stderr = await callOnStdio({
    OTEL_EXPORTER_OTLP_ENDPOINT: origin,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-key=k',
    OTEL_TRACES_EXPORTER: 'otlp,console',
    OTEL_LOG_LEVEL: 'debug',
  });
  expect(stderr).toContain("name: 'tools/call Motto'");
  const sent = (body: RegExp) => ({ body: expect.stringMatching(body), type: 'application/x-protobuf', key: 'k' });
  expect(exports).toEqual({
    '/v1/traces': sent(/shelf.*query Motto.*tools\/call Motto/s),
    '/v1/metrics': sent(/mcp\.server\.operation\.duration/),
  });
});

test('SIGTERM sends the span of a call that was still running', async () => {
  const { origin, exports } = await startCollector();
  const env = {
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${origin}/spans`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_SERVICE_NAME: 'named',
  };
  const { child, api } = await start(env, { port: 0 }, async () => {
    child.kill('SIGTERM');
    await eventually(() => expect(fetch(new URL('/health', url))).rejects.toThrow());
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const url: string = await eventually(() => (/Listening on (\S+)/.exec(log) as RegExpExecArray)[1] as string);
  expect(await rawResult(url, 'tools/call', { name: 'Motto' })).toMatchObject({ structuredContent: { motto: 'On' } });
  expect((await child).exitCode).toBe(0);

  expect(Object.keys(exports)).toEqual(['/spans']);
  const traceId = String(api.requests[0]?.headers.traceparent).split('-')[1];
  expect(exports['/spans']?.body).toMatch(new RegExp(`"named".*"${traceId}".*"tools/call Motto"`));
});

test('a collector that refuses is logged, and fails no call', async () => {
  const { origin } = await startCollector(401);
  expect(await callOnStdio({ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: origin })).toMatch(/OpenTelemetry.*Unauthorized/);
});
