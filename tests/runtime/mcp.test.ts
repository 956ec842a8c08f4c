import { Client as Client2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport as Transport1 } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer as Server1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { McpServer as Server2, InMemoryTransport as Transport2 } from '@modelcontextprotocol/server';
import { createRuntime, type Runtime, type RuntimeOptions } from 'graphql-codegen-mcp/runtime';
import { describe, expect, onTestFinished, test } from 'vitest';
import { allMcpTools, CreateClinicToolDefinition } from '../../examples/clinic/dataspace-graphql.js';
import { clinicCreated, clinicsFound, inMoscow, newClinic } from './clinic-data.js';
import { type Reply, replyJson, startApi } from './scripted-api.js';

interface McpClient {
  listTools(): Promise<unknown>;
  callTool(call: { name: string; arguments: Record<string, unknown> }): Promise<unknown>;
  close(): Promise<void>;
}

const info = { name: 'test', version: '1' };

// Written out for each SDK, so that tsc checks the registration loop against both.
async function connectSdk1({ defaultMcpHandler }: Runtime): Promise<McpClient> {
  const server = new Server1(info);
  for (const tool of allMcpTools) server.registerTool(tool.name, tool.config, defaultMcpHandler(tool));
  const client = new Client1(info);
  const [serverSide, clientSide] = Transport1.createLinkedPair();
  await Promise.all([server.connect(serverSide), client.connect(clientSide)]);
  return client;
}

async function connectSdk2({ defaultMcpHandler }: Runtime): Promise<McpClient> {
  const server = new Server2(info);
  for (const tool of allMcpTools) server.registerTool(tool.name, tool.config, defaultMcpHandler(tool));
  const client = new Client2(info);
  const [serverSide, clientSide] = Transport2.createLinkedPair();
  await Promise.all([server.connect(serverSide), client.connect(clientSide)]);
  return client;
}

const success = (data: object) => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
  structuredContent: data,
});
const failure = (text: string) => ({ content: [{ type: 'text', text: expect.stringContaining(text) }], isError: true });

describe.each([
  ['SDK 1', connectSdk1],
  ['SDK 2', connectSdk2],
])('on MCP %s', (_, connect) => {
  async function setUp(reply: Reply, options: Partial<RuntimeOptions> = {}) {
    const { endpoint, requests } = await startApi(reply);
    const client = await connect(createRuntime({ endpoint, ...options }));
    onTestFinished(() => client.close());
    // Listing makes the client check each later result against the output schema.
    const listed = await client.listTools();
    const call = (name: string, args: Record<string, unknown>) => client.callTool({ name, arguments: args });
    return { call, listed, requests };
  }

  test('a call gives the data, and the same JSON as text', async () => {
    const data = { ...clinicsFound, unasked: true };
    const { call, requests } = await setUp(replyJson({ data }));
    expect(await call('SearchClinicByCity', inMoscow)).toEqual(success(data));
    expect(requests[0]?.body).toHaveProperty('variables', inMoscow);
  });

  test('an unknown argument is named, and nothing is sent', async () => {
    const { call, requests } = await setUp(replyJson({ data: clinicsFound }));
    expect(await call('SearchClinicByCity', { ...inMoscow, limit: 1 })).toEqual(failure('limit'));
    expect(requests).toEqual([]);
  });

  test('a mutation is denied by default', async () => {
    const { call, requests } = await setUp(replyJson({ data: clinicCreated }));
    expect(await call('CreateClinic', newClinic)).toEqual(failure("mutations: ['CreateClinic']"));
    expect(requests).toEqual([]);
  });

  test('a listed mutation is sent', async () => {
    const { call } = await setUp(replyJson({ data: clinicCreated }), { mutations: ['CreateClinic'] });
    expect(await call('CreateClinic', newClinic)).toEqual(success(clinicCreated));
  });

  test.each<[string, Reply, string]>([
    ['a GraphQL error', replyJson({ data: clinicsFound, errors: [{ message: 'Not yours' }] }), 'Not yours'],
    ['a wrong result', replyJson({ data: { searchClinic: { elems: [null] } } }), 'searchClinic.elems.0'],
    ['a dropped connection', (response) => response.destroy(), 'no answer'],
  ])('%s is an error result, with no structured content and no header', async (_, reply, text) => {
    const { call, listed } = await setUp(reply, { headers: { authorization: 'Bearer s3cret' } });
    const result = await call('SearchClinicByCity', inMoscow);
    expect(result).toEqual(failure(text));
    expect(JSON.stringify([listed, result])).not.toContain('s3cret');
  });
});

test('a handler checks its arguments itself, when no SDK has', async () => {
  const { endpoint, requests } = await startApi(replyJson({ data: clinicCreated }));
  const handler = createRuntime({ endpoint, mutations: 'allow' }).defaultMcpHandler(CreateClinicToolDefinition);
  expect(await handler({ input: { name: 7 } })).toEqual(failure('input.name'));
  expect(requests).toEqual([]);
});

test('calling a mutation read-only does not allow it', async () => {
  const { endpoint, requests } = await startApi(replyJson({ data: clinicCreated }));
  const { name, document, config } = CreateClinicToolDefinition;
  const tool = { name, document, config: { annotations: { ...config.annotations, readOnlyHint: true } } };
  expect(await createRuntime({ endpoint }).defaultMcpHandler(tool)(newClinic)).toEqual(failure('does not allow'));
  expect(requests).toEqual([]);
});
