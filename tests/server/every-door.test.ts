// Each kind of tool, through `serve` and through the plain `registerTool` loop of both SDKs.

import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { buildSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { createRuntime, type RuntimeOptions, successResult } from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { type Connection, connect as connectPlain, SDKS } from '../support/mcp.js';
import { connect, failure, MODERN } from './clients.js';
import { EchoDocument, notes } from './notes.js';
import { startServer } from './servers.js';

const schema = buildSchema('type Query { repeat(text: String): String }');
const relay = defineTool({
  name: 'Relay',
  description: 'Echoes',
  inputSchema: { text: z.string() },
  outputSchema: {
    length: z
      .string()
      .transform((text) => text.length)
      .pipe(z.number()),
  },
  handler: async (args, { execute }) => ({ length: (await execute(EchoDocument, args)).echo }),
});
const tools = [notes.tool('Echo'), ...toolsFromSchema(schema), ...explorerTools(schema), relay];

const text = { text: 'hi' };
const CALLS = {
  Echo: text,
  Repeat: text,
  Relay: text,
  execute_graphql: { query: 'query($text: String) { repeat(text: $text) }', variables: text },
};
const added = { toolCallId: 'call_1' };

describe.each([...SDKS, 'serve'] as const)('on %s', (door) => {
  async function start(options: Partial<RuntimeOptions>) {
    const { endpoint, requests } = await startApi(replyJson({ data: { echo: 'hi', repeat: 'hi' } }));
    const sent = () => requests.map(({ body }) => (body as { variables: object }).variables);
    if (door !== 'serve') return { sent, ...(await connectPlain(door, tools, { endpoint, ...options })) };
    const client = await connect(MODERN, (await startServer({ tools, endpoint, ...options })).url);
    return { sent, call: ((name, args) => client.callTool({ name, arguments: args })) as Connection['call'] };
  }

  test('`ignoreArguments` drops only the keys that it names, and no argument of that name', async () => {
    const { call, sent } = await start({ ignoreArguments: ['toolCallId', 'text'] });
    for (const [name, args] of Object.entries(CALLS)) {
      expect(await call(name, { ...args, ...added }), name).not.toHaveProperty('isError');
      expect(await call(name, { ...args, other: 1 }), name).toMatchObject(failure('other'));
    }
    expect(sent()).toEqual(Object.keys(CALLS).map(() => text));
  });

  test('a runtime without it refuses them, though another has it for the same tools', async () => {
    await start({ ignoreArguments: ['toolCallId'] });
    const { call, sent } = await start({});
    for (const [name, args] of Object.entries(CALLS)) {
      expect(await call(name, { ...args, ...added }), name).toMatchObject(failure('toolCallId'));
    }
    expect(sent()).toEqual([]);
  });

  test("a `defineTool` gives its schema's output", async () => {
    expect((await (await start({})).call('Relay', text)).structuredContent).toEqual({ length: 2 });
  });
});

test('the tools that the server adds drop those keys too', async () => {
  const { url } = await startServer({ discovery: 'search', ignoreArguments: ['toolCallId'] });
  const client = await connect(MODERN, url);
  for (const [name, args] of [
    ['search_tools', { query: 'echo' }],
    ['call_read_tool', { name: 'Echo', arguments: text }],
  ] as const) {
    expect(await client.callTool({ name, arguments: { ...args, ...added } }), name).not.toHaveProperty('isError');
  }
});

test("`defaultMcpHandler` changes no tool, and a handler of one's own cannot use arguments with an unknown key", async () => {
  const tool = notes.tool('Echo');
  createRuntime({ endpoint: 'http://127.0.0.1/unused', ignoreArguments: ['toolCallId'] }).defaultMcpHandler(tool);

  const server = new McpServer({ name: 'own', version: '1' });
  server.registerTool(tool.name, tool.config, (args) => successResult({ echo: args.text }));
  const client = new Client({ name: 'test', version: '1' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  expect(await client.callTool({ name: tool.name, arguments: text })).not.toHaveProperty('isError');
  expect(await client.callTool({ name: tool.name, arguments: { ...text, ...added } })).toMatchObject(
    failure('toolCallId'),
  );
});
