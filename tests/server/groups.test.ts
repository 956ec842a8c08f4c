import { defineTool, serve } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENTS, connect, failure, toolNames } from './clients.js';
import { EchoDocument, notes, startNotesApi } from './notes.js';

const relay = defineTool({
  name: 'Relay',
  description: 'Echoes',
  handler: (_args, { execute }) => execute(EchoDocument),
});
const tools = [notes.tool('Add'), relay];

test.each(CLIENTS)('each group has its own prefix, API, headers and policy: %s', async (kind) => {
  const [home, work] = [await startNotesApi(), await startNotesApi()];
  const records: object[] = [];
  const { url, close } = await serve({
    port: 0,
    drainTimeoutMs: 0,
    audit: (record) => void records.push(record),
    groups: [
      { prefix: 'home_', tools, endpoint: home.endpoint, headers: { 'x-key': 'home' }, mutations: ['Add'] },
      { prefix: 'work_', tools, endpoint: work.endpoint },
    ],
  });
  onTestFinished(close);
  const client = await connect(kind, url);

  expect(await toolNames(client)).toEqual(['home_Add', 'home_Relay', 'work_Relay']);
  await client.callTool({ name: 'home_Add', arguments: { text: 'milk' } });
  await client.callTool({ name: 'work_Relay' });
  expect(await client.callTool({ name: 'work_Add', arguments: { text: 'x' } })).toMatchObject(failure('not allow'));
  expect(home.requests).toMatchObject([{ operationName: 'add', headers: { 'x-key': 'home' } }]);
  expect(work.requests).toMatchObject([{ operationName: 'echo' }]);
  expect(work.requests[0]?.headers).not.toHaveProperty('x-key');
  expect(records).toMatchObject([{ tool: 'home_Add' }, { tool: 'work_Relay' }, { tool: 'work_Add' }]);
});

test('a duplicate name stops start-up', async () => {
  const group = { tools, endpoint: (await startNotesApi()).endpoint };
  await expect(serve({ port: 0, groups: [group, group] })).rejects.toThrow(/Two tools are named Add.*`prefix`/);
});
