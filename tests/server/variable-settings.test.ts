// What the generated module's config means for a call.
import type { TypedDocument } from 'graphql-codegen-mcp/runtime';
import { defineTool, type ServeOptions } from 'graphql-codegen-mcp/server';
import { describe, expect, test, vi } from 'vitest';
import { inTurn, type Reply, replyJson, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { connect as connectPlain, SDKS } from '../support/mcp.js';
import { CLIENTS, connect, failure, MODERN } from './clients.js';
import { startServer } from './servers.js';
import { ANY_ANSWER, generateShop } from './shop.js';

const { tools, exports } = await generate({
  schema: 'type Query { count(tenant: String!, since: String, first: Int): Int! }',
  operations: `query count($tenant: String!, $since: String = "today", $first: Int) {
    count(tenant: $tenant, since: $since, first: $first)
  }`,
  config: {
    outputSchema: false,
    tools: {
      count: { variables: { tenant: { value: 'acme' }, since: { value: null }, first: { minimum: 1, maximum: 50 } } },
    },
  },
});
const counted = replyJson({ data: { count: 3 } });
const variablesIn = (requests: { body: unknown }[]) =>
  requests.map(({ body }) => (body as { variables: object }).variables);

async function serving(kind: (typeof CLIENTS)[number], options: Partial<ServeOptions>) {
  const client = await connect(kind, (await startServer(options)).url);
  const call = (name: string, args: Record<string, unknown>) => client.callTool({ name, arguments: args });
  return { listed: (await client.listTools()).tools, call };
}

describe.each([
  ...CLIENTS.map((kind) => [`serve, with ${kind}`, (endpoint: string) => serving(kind, { tools, endpoint })] as const),
  ...SDKS.map(
    (sdk) => [`a plain ${sdk} server`, (endpoint: string) => connectPlain(sdk, tools, { endpoint })] as const,
  ),
])('under %s', (_, open) => {
  async function start(reply: Reply = counted) {
    const { endpoint, requests } = await startApi(reply);
    return { ...(await open(endpoint)), requests };
  }

  test('a fixed value reaches the API, and the model neither sees nor sets it', async () => {
    const { listed, call, requests } = await start();
    expect(JSON.stringify(listed)).not.toMatch(/tenant|acme|since/);
    expect(await call('Count', { tenant: 'other' })).toMatchObject(failure('unknown key.*tenant'));
    await call('Count', {});
    expect(variablesIn(requests)).toEqual([{ tenant: 'acme', since: null }]);
  });

  test('minimum and maximum are shown and hold', async () => {
    const { listed, call, requests } = await start();
    expect(listed[0]?.inputSchema.properties?.first).toMatchObject({ minimum: 1, maximum: 50 });
    expect(await call('Count', { first: 0 })).toMatchObject(failure('from 1 to 50'));
    expect(await call('Count', { first: 51 })).toMatchObject(failure('from 1 to 50'));
    for (const first of [1, 50]) await call('Count', { first });
    expect(variablesIn(requests)).toMatchObject([{ first: 1 }, { first: 50 }]);
  });

  test('outputSchema: false lists none, and results are still checked', async () => {
    const { listed, call } = await start(inTurn(counted, replyJson({ data: { count: 'three' } })));
    expect(listed[0]?.outputSchema).toBeUndefined();
    expect(await call('Count', {})).toMatchObject({ structuredContent: { count: 3 } });
    expect(await call('Count', {})).toMatchObject(failure('does not match the operation'));
  });
});

test('a tool written in TypeScript cannot set a fixed value or pass a bound', async () => {
  const { endpoint, requests } = await startApi(counted);
  const document = exports.CountDocument as TypedDocument<{ count: number }, object>;
  const custom = Object.entries({ Tenant: { tenant: 'other' }, Many: { first: 51 }, Plain: {} }).map(([name, args]) =>
    defineTool({ name, description: name, handler: (_, { execute }) => execute(document, args) }),
  );
  const { call } = await serving(MODERN, { tools: custom, endpoint });
  expect(await call('Tenant', {})).toMatchObject(failure('unknown key "tenant"'));
  expect(await call('Many', {})).toMatchObject(failure('from 1 to 50'));
  await call('Plain', {});
  expect(variablesIn(requests)).toEqual([{ tenant: 'acme', since: null }]);
});

test('under openai-strict, the person confirms the arguments as they will be sent', async () => {
  const strict = await generateShop({ clientProfile: 'openai-strict' });
  const { endpoint, requests } = await startApi(replyJson(ANY_ANSWER));
  const { url } = await startServer({ tools: strict.tools, endpoint, mutations: 'allow', confirm: true });
  const person = vi.fn().mockReturnValue('accept');
  const client = await connect(MODERN, url, { person });
  await client.callTool({ name: 'CancelOrder', arguments: { id: '7', note: null, reason: { __json: 'null' } } });

  const sent = { id: '7', reason: null };
  expect(variablesIn(requests)).toEqual([sent]);
  expect(person.mock.calls).toEqual([
    [`Allow CancelOrder to run with these arguments?\n${JSON.stringify(sent, null, 2)}`],
  ]);
});
