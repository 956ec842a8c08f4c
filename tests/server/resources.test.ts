import { ResourceTemplate } from '@modelcontextprotocol/server';
import { type Registry, serve } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { watchStderr } from '../support/stderr.js';
import { CLIENTS, connect, MODERN } from './clients.js';
import { AddDocument, EchoDocument, MineDocument, startNotesApi } from './notes.js';
import { eventually, startServer } from './servers.js';

const contents = ({ href }: URL, text: string) => ({ contents: [{ uri: href, text }] });
const messages = (text: string) => ({
  messages: [{ role: 'user' as const, content: { type: 'text' as const, text } }],
});

function register(server: Registry): void {
  server.registerResource('mine', 'notes://mine', {}, async (uri, { execute }) =>
    contents(uri, (await execute(MineDocument)).mine),
  );
  const template = new ResourceTemplate('echo://{text}', { list: undefined });
  server.registerResource('echo', template, {}, async (uri, { text }, { execute }) =>
    contents(uri, (await execute(EchoDocument, { text: String(text) })).echo),
  );
  server.registerResource('add', 'notes://add', {}, async (uri, { execute }) =>
    contents(uri, (await execute(AddDocument, { text: 'x' })).add),
  );
  server.registerPrompt('mine', {}, async ({ execute }) => messages((await execute(MineDocument)).mine));
  server.registerPrompt('echo', { argsSchema: z.object({ text: z.string() }) }, async (args, { execute }) =>
    messages((await execute(EchoDocument, args)).echo),
  );
}

test.each(CLIENTS)('resources and prompts query as the caller, and send no mutation: %s', async (kind) => {
  const { url, api } = await startServer({ register, mutations: 'allow' });
  const client = await connect(kind, url, { headers: { 'x-user': 'ann' } });
  const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';

  expect(await client.readResource({ uri: 'notes://mine', _meta: { traceparent } })).toMatchObject({
    contents: [{ text: 'ann' }],
  });
  expect(api.requests[0]?.headers.traceparent).toBe(traceparent);
  expect(await client.readResource({ uri: 'echo://hi' })).toMatchObject({ contents: [{ text: 'hi' }] });
  expect(await client.getPrompt({ name: 'mine' })).toMatchObject(messages('ann'));
  expect(await client.getPrompt({ name: 'echo', arguments: { text: 'ho' } })).toMatchObject(messages('ho'));
  await expect(client.readResource({ uri: 'notes://add' })).rejects.toThrow('may not send the mutation Add');
  expect(api.requests).toHaveLength(4);
});

test('a cancelled read aborts its request to the API', async () => {
  const { url, api } = await startServer({ register });
  api.hold();
  const cancel = new AbortController();
  const read = (await connect(MODERN, url)).readResource({ uri: 'echo://hi' }, { signal: cancel.signal });
  await eventually(() => expect(api.requests).toHaveLength(1));
  cancel.abort();
  await expect(read).rejects.toThrow();
  await eventually(() => expect(api.aborted).toBe(1));
});

test("a group's resources call that group's API, and those beside the groups none", async () => {
  const [home, work] = [await startNotesApi(), await startNotesApi()];
  const { url, close } = await serve({
    port: 0,
    drainTimeoutMs: 0,
    groups: [
      { tools: [], endpoint: home.endpoint },
      { tools: [], endpoint: work.endpoint, register },
    ],
    register(server) {
      server.registerPrompt('plain', {}, () => messages('Hello'));
      server.registerPrompt('lost', {}, async ({ execute }) => messages((await execute(EchoDocument)).echo));
    },
  });
  onTestFinished(close);
  const client = await connect(MODERN, url);
  expect(await client.readResource({ uri: 'echo://hi' })).toMatchObject({ contents: [{ text: 'hi' }] });
  expect(await client.getPrompt({ name: 'plain' })).toMatchObject(messages('Hello'));
  const stderr = watchStderr();
  await expect(client.getPrompt({ name: 'lost' })).rejects.toThrow("The server's log says why");
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('Move `register` into its group'));
  expect([home.requests.length, work.requests.length]).toEqual([0, 1]);
});
