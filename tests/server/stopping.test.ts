// What is answered and recorded when the input ends, a pipe closes or a stop cuts calls off.
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { CLIENTS, connect, rawRequest } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { eventually, spawnScript, spawnServer } from './servers.js';

const line = (message: object): string => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const call = (id: number, name: string, args = {}): string =>
  line({ id, method: 'tools/call', params: { name, arguments: args } });
const params = {
  protocolVersion: '2025-11-25',
  capabilities: { elicitation: {} },
  clientInfo: { name: 'a', version: '1' },
};
const HANDSHAKE = line({ id: 0, method: 'initialize', params }) + line({ method: 'notifications/initialized' });

function objectsIn(text: string): Record<string, unknown>[] {
  return text.split('\n').flatMap((row) => (row.startsWith('{') ? JSON.parse(row) : []));
}

/** A server with a slow `audit`, a slow resource and a tool that never ends. */
async function spawnSlowServer(options: object, audit = 'sleep(100)') {
  const api = await startNotesApi();
  const file = `${randomUUID()}.mjs`;
  notes.project.write({
    [file]: `
      import { setTimeout as sleep } from 'node:timers/promises';
      import { defineTool, serve } from 'graphql-codegen-mcp/server';
      import { allMcpTools } from './tools.compiled.mjs';
      const handler = () => new Promise(() => console.error('stuck'));
      const { url } = await serve({
        tools: [...allMcpTools, defineTool({ name: 'Stuck', description: 'Never ends', handler })],
        mutations: 'allow',
        audit: (record) => ${audit}.then(() => console.error(JSON.stringify(record))),
        register: (server) =>
          server.registerResource('slow', 'notes://slow', {}, ({ href }) => sleep(100, { contents: [{ uri: href, text: 'read' }] })),
        ...${JSON.stringify({ endpoint: api.endpoint, ...options })},
      });
      if (url) console.log(url);
    `,
  });
  const server = spawnScript(notes.project.path(file));
  const outcomes = () =>
    objectsIn(server.output.stderr).map(({ tool, outcome, write = '' }) => `${tool} ${outcome} ${write}`.trim());
  const answers = () => objectsIn(server.output.stdout).filter((message) => !message.method);
  return { ...server, api, outcomes, answers };
}

describe('when the input ends', () => {
  test('every request is answered and recorded, a queued one and a resource too', async () => {
    const { child, exited, answers, outcomes } = await spawnSlowServer({ maxConcurrency: 1, drainTimeoutMs: 600_000 });
    const read = line({ id: 3, method: 'resources/read', params: { uri: 'notes://slow' } });
    child.stdin.end(HANDSHAKE + call(1, 'Echo') + call(2, 'Add', { text: 'a' }) + read);
    expect(await exited).toEqual([0, null]);
    expect(answers().toSorted((a, b) => Number(a.id) - Number(b.id))).toMatchObject([
      { id: 0 },
      { result: { structuredContent: { echo: 'done' } } },
      { result: { structuredContent: { add: 'a' } } },
      { result: { contents: [{ text: 'read' }] } },
    ]);
    expect(outcomes()).toEqual(['Echo ok', 'Add ok applied']);
  });

  test('so are requests with null for what is absent, in either revision', async () => {
    const [legacy, modern] = await Promise.all([1, 2].map(() => spawnSlowServer({ drainTimeoutMs: 600_000 })));
    const nullArguments = { name: 'Echo', arguments: null };
    legacy?.child.stdin.end(
      HANDSHAKE +
        line({ id: 1, method: 'tools/list', params: null }) +
        line({ id: 2, method: 'tools/list', params: { cursor: null } }) +
        line({ id: 3, method: 'tools/call', params: nullArguments }),
    );
    modern?.child.stdin.end(`${rawRequest('tools/call', nullArguments).body}\n`);
    await Promise.all([legacy?.exited, modern?.exited]);
    expect(legacy?.answers().map((answer) => 'result' in answer)).toEqual([true, true, true, true]);
    expect([legacy?.outcomes(), modern?.outcomes()]).toEqual([['Echo ok'], ['Echo ok']]);
  });

  test('so is a request of 2026-07-28', async () => {
    const { child, exited, answers } = await spawnSlowServer({ drainTimeoutMs: 600_000 });
    child.stdin.end(`${rawRequest('tools/call', { name: 'Echo' }).body}\n`);
    expect(await exited).toEqual([0, null]);
    expect(answers()).toMatchObject([{ result: { structuredContent: { echo: 'done' } } }]);
  });

  test('neither a cancelled call nor a question to the person is waited for', async () => {
    const { child, exited, answers, api } = await spawnSlowServer({ confirm: true, drainTimeoutMs: 600_000 });
    api.hold();
    const cancel = line({ method: 'notifications/cancelled', params: { requestId: 1 } });
    child.stdin.end(HANDSHAKE + call(1, 'Echo') + cancel + call(2, 'Wipe'));
    expect(await exited).toEqual([0, null]);
    expect(answers()).toMatchObject([{ id: 0 }, { id: 2, result: { isError: true } }]);
    expect(api.requests.map(({ operationName }) => operationName)).not.toContain('wipe');
  });

  test('a client that has gone altogether leaves its calls recorded', async () => {
    const { child, exited, outcomes, api } = await spawnSlowServer({ drainTimeoutMs: 600_000 });
    const release = api.hold();
    child.stdin.end(HANDSHAKE + call(1, 'Wipe'));
    await eventually(() => expect(api.requests).toHaveLength(1));
    child.stdout.destroy();
    release();
    expect(await exited).toEqual([0, null]);
    expect(outcomes()).toEqual(['Wipe ok applied']);
  });
});

describe('a call that is cut off leaves its record', () => {
  test.each(['SIGTERM', 'the end of the input'])('on stdio, after %s', async (stop) => {
    const { child, exited, output, outcomes, api } = await spawnSlowServer({ drainTimeoutMs: 50 });
    api.hold();
    child.stdin.write(HANDSHAKE + call(1, 'Wipe') + call(2, 'Stuck'));
    await eventually(() => expect([api.requests.length, output.stderr.includes('stuck')]).toEqual([1, true]));
    if (stop === 'SIGTERM') child.kill(stop);
    else child.stdin.end();
    expect(await exited).toEqual([0, null]);
    expect(outcomes().sort()).toEqual(['Stuck cancelled', 'Wipe cancelled unknown']);
  });

  test.each(CLIENTS)('over HTTP, of %s', async (kind) => {
    const { child, exited, output, outcomes, api } = await spawnSlowServer({ port: 0, drainTimeoutMs: 50 });
    await eventually(() => expect(output.stdout).toContain('/mcp'));
    const client = await connect(kind, output.stdout.trim());
    api.hold();
    for (const name of ['Wipe', 'Stuck']) client.callTool({ name }).catch(() => {});
    await eventually(() => expect([api.requests.length, output.stderr.includes('stuck')]).toEqual([1, true]));
    child.kill('SIGTERM');
    expect(await exited).toEqual([0, null]);
    expect(outcomes().sort()).toEqual(['Stuck cancelled', 'Wipe cancelled unknown']);
  });

  test('on stderr, if the audit function never ends', async () => {
    const { child, exited, output } = await spawnSlowServer({ drainTimeoutMs: 0 }, 'new Promise(() => {})');
    child.stdin.write(HANDSHAKE + call(1, 'Echo'));
    await eventually(() => expect(output.stdout).toContain('done'));
    child.kill('SIGTERM');
    expect(await exited).toEqual([0, null]);
    expect(output.stderr).toMatch(/had not finished with \{.*"tool":"Echo","outcome":"ok"/);
  });
});

describe('a closed stderr does not stop the server', () => {
  test('on stdio', async () => {
    const { child, exited, output } = spawnServer({ endpoint: (await startNotesApi()).endpoint });
    child.stderr.destroy();
    child.stdin.write(HANDSHAKE);
    for (const id of [1, 2, 3]) {
      child.stdin.write(call(id, 'Noisy'));
      await eventually(() => expect(output.stdout.match(/printed/g)).toHaveLength(id));
    }
    child.stdin.end();
    expect(await exited).toEqual([0, null]);
  });

  test('over HTTP', async () => {
    const { child, exited, output } = spawnServer({ endpoint: (await startNotesApi()).endpoint, port: 0 });
    child.stderr.destroy();
    await eventually(() => expect(output.stdout).toContain('/mcp'));
    for (let round = 0; round < 3; round++) {
      const response = await fetch(output.stdout.trim(), rawRequest('tools/call', { name: 'Echo' }));
      expect(await response.text()).toContain('"echo":"done"');
    }
    child.kill('SIGTERM');
    expect(await exited).toEqual([0, null]);
  });
});
