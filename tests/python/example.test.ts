import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type Backend, startBackend } from '../../examples/clinic/backend/start.js';
import { connectToServer } from '../../examples/clinic/connect.js';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { API_AUDIENCE } from '../../examples/clinic/identity/accounts.js';
import { signIn } from '../../examples/clinic/identity/sign-in.js';
import { type IdentityProvider, startIdentityProvider } from '../../examples/clinic/identity/start.js';
import { root } from '../../scripts/support/paths.js';
import { pythonTools } from '../../scripts/support/python.js';
import { failure } from '../server/clients.js';
import { startBackend as startStub } from '../support/backend.js';
import { listen } from '../support/listen.js';
import { generatePython } from '../support/python.js';

const SERVER = join(root, 'examples/clinic/python/server.py');

async function connectToPython(apiUrl: string, apiToken = '', server = SERVER): Promise<Client> {
  const client = new Client({ name: 'tests', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: pythonTools().python,
      args: ['-B', server],
      env: { CLINIC_API_URL: apiUrl, CLINIC_API_TOKEN: apiToken },
    }),
  );
  return client;
}

const search = (args: Record<string, unknown>) => ({ name: 'SearchClinicByCity', arguments: args });

describe('beside the Node server', () => {
  let provider: IdentityProvider;
  let backend: Backend;
  let node: Client;
  let python: Client;
  beforeAll(async () => {
    provider = await startIdentityProvider();
    backend = await startBackend({ issuer: provider.issuer });
    const token = await signIn(provider.issuer, 'anna', { audience: API_AUDIENCE });
    [node, python] = await Promise.all([connectToServer(backend.url, token), connectToPython(backend.url, token)]);
  });
  afterAll(async () => {
    await Promise.all([node.close(), python.close()]);
    await Promise.all([backend.close(), provider.close()]);
  });

  test('it lists the same entries for the generated queries, and nothing else', async () => {
    const queries = allMcpTools.filter((tool) => tool.document.operation.type === 'query').map((tool) => tool.name);
    const expected = (await node.listTools()).tools.filter((tool) => queries.includes(tool.name));
    expect(expected).toHaveLength(4);
    expect((await python.listTools()).tools).toEqual(expected);
  });

  test.each([search({ cityName: '' }), { name: 'SearchPerson', arguments: {} }])(
    '$name gives the same result',
    async (call) => {
      const { content, structuredContent } = await node.callTool(call);
      expect(Object.values(structuredContent as object)).toHaveProperty('0.elems.0.id');
      const result = await python.callTool(call);
      expect(result.structuredContent).toEqual(structuredContent);
      expect(result.content).toEqual(content);
    },
  );
});

test('it sends only valid queries, untouched, and only a valid answer is a success', async () => {
  const data = { searchClinic: { elems: [] } };
  const answers = [{ data }, { data, errors: [{ message: 'Out of order' }] }, { data: { searchClinic: 1 } }, []];
  const { endpoint, requests } = await startStub(() => answers.shift());
  const client = await connectToPython(endpoint);
  onTestFinished(() => client.close());

  await expect(client.callTool({ name: 'CreateClinic', arguments: {} })).rejects.toThrow('Unknown tool');
  expect(await client.callTool(search({ cityName: 1 }))).toMatchObject(failure(/cityName/));
  expect(await client.callTool(search({ cityName: 'a', town: 'b' }))).toMatchObject(failure(/town/));
  expect(requests).toEqual([]);

  const call = search({ cityName: ' Köln "1" ' });
  expect((await client.callTool(call)).structuredContent).toEqual(data);
  expect(requests.map(({ variables }) => variables)).toEqual([call.arguments]);
  expect(await client.callTool(call)).toMatchObject(failure(/Out of order/));
  expect(await client.callTool(call)).toMatchObject(failure(/searchClinic/));
  expect(await client.callTool(call)).toMatchObject(failure(/no data/));
});

test('its token reaches the model neither in an error nor in a success', async () => {
  const clinic = (name: unknown) => ({
    searchClinic: { elems: [{ id: '1', name, address: { city: null, street: null } }] },
  });
  const { endpoint } = await startStub(({ variables, headers: { authorization } }) =>
    variables?.cityName ? { data: clinic(authorization) } : { errors: [{ message: `Bad ${authorization}` }] },
  );
  const client = await connectToPython(endpoint, 'opensesame');
  onTestFinished(() => client.close());

  expect(await client.callTool(search({ cityName: '' }))).toMatchObject(failure(/Bad \[redacted\]/));
  expect((await client.callTool(search({ cityName: 'a' }))).structuredContent).toEqual(clinic('[redacted]'));
});

test('it neither lists nor runs a tool that needs scopes or a caller', async () => {
  const { project, source } = await generatePython({
    schema: 'type Query { name(of: ID): String }',
    operations: 'query open { name } query scoped { name } query bound($of: ID) { name(of: $of) }',
    config: { tools: { scoped: { scopes: ['admin'] }, bound: { variables: { of: { from: { claim: 'sub' } } } } } },
  });
  project.write({ 'dataspace_graphql.py': source, 'server.py': readFileSync(SERVER, 'utf8') });
  const { endpoint, requests } = await startStub(() => ({ data: { name: 'Anna' } }));
  const client = await connectToPython(endpoint, '', project.path('server.py'));
  onTestFinished(() => client.close());

  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['Open']);
  await expect(client.callTool({ name: 'Scoped', arguments: {} })).rejects.toThrow('Unknown tool');
  expect(requests).toEqual([]);
});

test('it follows no redirect', async () => {
  const { endpoint, requests } = await startStub(() => ({}));
  const origin = await listen((_, response) => response.writeHead(307, { location: endpoint }).end());
  const client = await connectToPython(origin);
  onTestFinished(() => client.close());

  expect(await client.callTool(search({ cityName: 'a' }))).toMatchObject(failure(/307/));
  expect(requests).toEqual([]);
});
