// Every default limit at once, in the memory of a small container.
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { json, text } from 'node:stream/consumers';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { rawRequest } from '../server/clients.js';
import { eventually } from '../server/servers.js';
import { generate } from '../support/codegen.js';
import { listen } from '../support/listen.js';
import { isReleaseTier } from '../support/tier.js';
import { memoryCap } from './memory-cap.js';

const MIB = 1024 * 1024;

const { project } = await generate({
  schema: 'type Row { id: ID!, text: String! } type Query { rows(limit: Int, offset: Int, like: String): [Row!]! }',
  operations:
    '"Lists" query rows($limit: Int, $offset: Int, $like: String) { rows(limit: $limit, offset: $offset, like: $like) { id text } }',
});
project.write({
  'server.mjs': `
    import { serve } from 'graphql-codegen-mcp/server';
    import { allMcpTools } from './tools.compiled.mjs';
    // No call may time out because the machine is busy.
    const { url } = await serve({ tools: allMcpTools, endpoint: process.argv[2], port: 0, timeoutMs: 600_000, audit() {} });
    console.log(url);`,
});

/** Just under `maxResponseBytes`. One letter that is not Latin doubles the memory of the whole text. */
function largestAnswer(textLength: number): { whole: Buffer; firstRow: Buffer } {
  const row = { id: '1', text: `я${'x'.repeat(textLength)}` };
  const count = Math.floor((10 * MIB - 100) / (Buffer.byteLength(JSON.stringify(row)) + 1));
  const answer = (length: number) => Buffer.from(JSON.stringify({ data: { rows: Array(length).fill(row) } }));
  return { whole: answer(count), firstRow: answer(1) };
}

function call(url: string, args: object): Promise<string> {
  const { body, ...init } = rawRequest('tools/call', { name: 'Rows', arguments: args });
  return new Promise((resolve, reject) => {
    const sent = request(url, { ...init, agent: false }, async (response) => {
      const answer = await text(response);
      resolve(/Nothing was sent|made smaller|"rows":\[\]/.exec(answer)?.[0] ?? answer.slice(0, 300));
    });
    // A refused upload may be cut off before its refusal is read.
    sent.on('error', (error) => (body.length > MIB ? resolve('Nothing was sent') : reject(error))).end(body);
  });
}

test('the largest answers at full concurrency, a full queue and the largest requests fit in 512 MB', async () => {
  const [dense, long] = [largestAnswer(10), largestAnswer(20_000)];
  const gate = { arrived: 0, open: () => {} };
  const opened = new Promise<void>((resolve) => {
    gate.open = resolve;
  });
  const endpoint = await listen(async (incoming, response) => {
    const { variables } = (await json(incoming)) as { variables: { offset?: number; limit?: number } };
    gate.arrived++;
    await opened;
    if (variables.offset === undefined) return void response.end('{"data":{"rows":[]}}');
    // Many small records cost the most memory, and the most time.
    const { whole, firstRow } = isReleaseTier || variables.offset % 32 === 0 ? dense : long;
    response.end(variables.limit ? firstRow : whole);
  });

  const cap = memoryCap(512);
  // Under such a cap, Node gives its heap half.
  const server = execa(process.execPath, ['--max-old-space-size=256', project.path('server.mjs'), endpoint], cap);
  onTestFinished(() => void server.kill('SIGKILL'));
  const [url] = await once(createInterface(server.stdout), 'line');

  const large = Array.from({ length: 64 }, (_, offset) => call(url, { offset }));
  await eventually(() => expect(gate.arrived).toBe(64));
  const uploads = Array.from({ length: 64 }, () => call(url, { like: `я${'x'.repeat(4 * MIB - 1000)}` }));
  await Promise.any(uploads);
  const queued = Array.from({ length: 1100 }, () => call(url, { like: `я${'x'.repeat(15_000)}` }));
  expect(await Promise.any(queued)).toBe('Nothing was sent');
  gate.open();

  expect(await Promise.all(large)).toContain('made smaller');
  const outcomes = new Set((await Promise.all([...uploads, ...queued])).sort());
  expect([...outcomes]).toEqual(['"rows":[]', 'Nothing was sent']);
  expect(await Promise.all(uploads)).toContain('"rows":[]');
  expect(await call(url, { like: 'x'.repeat(4 * MIB - 1000) })).toBe('"rows":[]');

  server.kill();
  await server;
  cap.expectKept();
}, 600_000);
