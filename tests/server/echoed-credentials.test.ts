// A credential that the API gives back in its data, as Payload's `meUser` does.
import { buildSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { contextFromSdk, createRuntime, type RuntimeOptions, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { replyJson, replyText, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { CLIENTS, connect, MODERN } from './clients.js';
import { startServer } from './servers.js';

const SDL = `
  scalar JSON scalar URL scalar UUID scalar JWT
  enum Region { NORTH_AMERICA }
  type Keys { link: URL!, id: UUID!, jwt: JWT, region: Region!, NORTH_AMERICA: Int, more: [JSON!]! }
  type Query { motto: String, keys: Keys, jwt: JWT! }`;

const { tool, tools } = await generate({
  schema: SDL,
  operations: `query Slogan { motto } query Signed { jwt } query AllKeys { keys { link id jwt region NORTH_AMERICA more } }`,
  config: { scalarSchemas: { URL: 'z.url()', UUID: 'z.uuid()', JWT: 'z.jwt()' } },
});
const SloganDocument = tool('Slogan').document as TypedDocument<{ motto: string }, Record<string, never>>;

const KEY = 'k7Qw9zLp/2Vx4+Tb=';
const UUID = '6f1c2a9e-1b7d-4c55-9a0e-3d2f8b7c6a51';
const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJpZCI6MX0.c2lnbmF0dXJl';
const headers = { authorization: `JWT ${KEY}` };

test('reaches no model, whatever the kind of tool', async () => {
  const { endpoint } = await startApi(replyJson({ data: { motto: `Use ${KEY}` } }));
  const passOn = defineTool({
    name: 'PassOn',
    description: 'Gives the motto',
    handler: (_, { execute }) => execute(SloganDocument),
  });
  const { url } = await startServer({
    tools: [...tools, ...toolsFromSchema(SDL), ...explorerTools(buildSchema(SDL)), passOn],
    endpoint,
    headers,
    scripts: true,
    register(server) {
      server.registerResource('motto', 'motto://now', {}, async ({ href }, { execute }) => ({
        contents: [{ uri: href, text: (await execute(SloganDocument)).motto }],
      }));
    },
  });
  const client = await connect(MODERN, url);
  const calls = {
    Slogan: {},
    Motto: {},
    PassOn: {},
    execute_graphql: { query: '{ motto }' },
    run_script: { code: 'return [...(await tools.Slogan()).motto].join("")' },
  };
  const results: unknown[] = [await client.readResource({ uri: 'motto://now' })];
  for (const [name, args] of Object.entries(calls)) results.push(await client.callTool({ name, arguments: args }));
  for (const text of results.map((result) => JSON.stringify(result))) {
    expect(text).toContain('Use [redacted]');
    expect(text).not.toContain(KEY);
  }
});

test("is taken out of a schema's result in this process", async () => {
  const schema = buildSchema(SDL);
  Object.assign(schema.getQueryType()?.getFields().motto ?? {}, { resolve: () => KEY });
  const result = await createRuntime({ schema }).callTool(tool('Slogan'), {}, { caller: { token: KEY } });
  expect(result.structuredContent).toEqual({ motto: '[redacted]' });
});

test('stays in the data of `execute` only if that acts for no caller', async () => {
  const { endpoint } = await startApi(replyJson({ data: { motto: KEY } }));
  const { execute } = createRuntime({ endpoint, headers });
  expect(await execute(SloganDocument)).toEqual({ motto: KEY });
  expect(await execute(SloganDocument, {}, contextFromSdk({ mcpReq: {} }))).toEqual({ motto: '[redacted]' });
});

/** The motto that a model gets when the API writes `literal` between its quotes. */
async function shown(literal: string, options: Partial<RuntimeOptions>, path = '/graphql'): Promise<unknown> {
  const { endpoint } = await startApi(replyText(200, `{"data":{"motto":"${literal}"}}`, 'application/json'));
  const runtime = createRuntime({ ...options, endpoint: new URL(path, endpoint) });
  return (await runtime.callTool(tool('Slogan'), {}, {})).structuredContent?.motto;
}

test.each([
  ['with its signs escaped', 'k7Qw9zLp\\/2Vx4\\u002BTb\\u003d'],
  ['with a letter escaped', '\\u006b7Qw9zLp/2Vx4+Tb='],
  ['as a URL spells it', encodeURIComponent(KEY)],
])('is found %s', async (_, literal) => {
  expect(await shown(literal, { headers })).toBe('[redacted]');
});

test.each<[string, Record<string, string>, string, string?]>([
  ['a cookie', { cookie: `tenant=north; connect.sid=${UUID}` }, UUID],
  ['a JWT under any name', { 'x-user': JWT }, JWT],
  ['a URL parameter', {}, UUID, `/graphql?api_key=${UUID}`],
  ['a path that holds a key', {}, `/api/${UUID}/graphql`, `/api/${UUID}/graphql`],
])('may be %s', async (_, headers, echo, path) => {
  expect(await shown(echo, { headers }, path)).toBe('[redacted]');
});

test.each<[string, Record<string, string>, string, string?]>([
  ["a user's id", { 'x-hasura-user-id': UUID }, UUID],
  ['a role', { 'x-auth-role': 'administrator' }, 'administrator'],
  ["a tenant's id in a cookie", { cookie: `tenant=${UUID}; sid=${JWT}` }, UUID],
  ["a tenant's id in the path", {}, UUID, `/tenants/${UUID}/graphql`],
  ['an idempotency key', { 'idempotency-key': UUID }, UUID],
  ['a word that is also a short password', { 'x-api-key': 'secret' }, 'Keep it secret'],
])('is not %s', async (_, headers, echo, path) => {
  expect(await shown(echo, { headers }, path)).toBe(echo);
});

test.each(CLIENTS)('leaves a result that %s finds to fit its output schema', async (kind) => {
  const link = `https://files.example/1?key=${UUID}`;
  const keys = { link, id: UUID, jwt: JWT, region: 'NORTH_AMERICA', NORTH_AMERICA: 1, more: [{ [JWT]: [UUID] }] };
  const { endpoint } = await startApi(replyJson({ data: { keys, jwt: JWT } }));
  const sent = { authorization: `Bearer ${JWT}`, 'x-api-key': UUID, 'x-region-key': 'NORTH_AMERICA' };
  const client = await connect(kind, (await startServer({ tools, endpoint, headers: sent })).url);
  await client.listTools();

  expect((await client.callTool({ name: 'AllKeys' })).structuredContent).toHaveProperty('keys', {
    ...keys,
    link: 'https://files.example/1?key=[redacted]',
    id: '00000000-0000-0000-0000-000000000000',
    jwt: null,
    more: [{ '[redacted]': ['[redacted]'] }],
  });
  const unfit = await client.callTool({ name: 'Signed' });
  expect(unfit.structuredContent).toMatchObject({ jwt: '[redacted]' });
  expect(JSON.stringify(unfit)).not.toContain(JWT);
});
