import type { Client } from '@modelcontextprotocol/client';
import { defineTool, type ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { challengeOf, post, SERVER_AUDIENCE, signWithKeyOf, startProvider } from '../auth/support.js';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { corpora, generateCorpus } from '../support/corpus.js';
import { CLIENTS, connect, failure, MODERN, toolNames } from './clients.js';
import { startServer } from './servers.js';
import { ANY_ANSWER, generateShop } from './shop.js';

const shop = await generateShop();
const READING = ['search_tools', 'describe_tool', 'describe_input_type', 'call_read_tool'];

async function start(options: Partial<ServeOptions> = {}) {
  const { endpoint, requests } = await startApi(replyJson(ANY_ANSWER));
  const all = { tools: shop.tools, endpoint, discovery: 'search', ...options };
  return { ...(await startServer(all as ServeOptions)), requests };
}

async function search(client: Client, query: string, kind?: string | null): Promise<string[]> {
  const { structuredContent } = await client.callTool({ name: 'search_tools', arguments: { query, kind } });
  return (structuredContent as { tools: { name: string }[] }).tools.map(({ name }) => name);
}

const via = (kind: 'read' | 'write', name: string, args: unknown = {}) => ({
  name: `call_${kind}_tool`,
  arguments: { name, arguments: args },
});
const describing = (name: string) => ({ name: 'describe_tool', arguments: { name } });

test.each(CLIENTS)('%s searches, describes and calls', async (kind) => {
  const { url, records, requests } = await start({ mutations: 'allow' });
  const client = await connect(kind, url);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
    ...READING.map((name) => [name, true]),
    ['call_write_tool', false],
  ]);

  expect(await search(client, 'cancel an order')).toEqual(['CancelOrder']);
  expect(await client.callTool(describing('CancelOrder'))).toMatchObject({
    structuredContent: { callWith: 'call_write_tool', signature: '(id: ID, note?: string, reason?: string)' },
  });
  expect(await client.callTool(via('write', 'CancelOrder', { id: '7' }))).toMatchObject({
    structuredContent: { cancel: 'stopped' },
  });
  expect(await client.callTool(via('read', 'FindProducts', '{"filter":{"tag39":"x"}}'))).toMatchObject({
    structuredContent: { products: 'tea' },
  });
  expect(requests).toMatchObject([
    { body: { variables: { id: '7' } } },
    { body: { variables: { filter: { tag39: 'x' } } } },
  ]);
  expect(records).toMatchObject(
    ['search_tools', 'describe_tool', 'CancelOrder', 'FindProducts'].map((tool) => ({ tool, outcome: 'ok' })),
  );
});

test('words are found in names and in any script, in spite of typing errors', async () => {
  const client = await connect(MODERN, (await start()).url);
  const expected = {
    product: 'FindProducts',
    prodcts: 'FindProducts',
    findproducts: 'FindProducts',
    'for sale': 'FindProducts',
    'we go to a sale': 'FindProducts',
    html: 'GetHtmlForecast',
    КЛИНИКА: 'Clinics',
    天气: 'GetHtmlForecast',
  };
  for (const [query, name] of Object.entries(expected)) {
    expect((await search(client, query)).join().toLowerCase(), query).toBe(name.toLowerCase());
  }
  expect(await search(client, 'zebra')).toEqual([]);
  expect(await search(client, '')).toHaveLength(4);
});

test('`kind` keeps the tools that read, or those that write', async () => {
  const client = await connect(MODERN, (await start({ mutations: 'allow' })).url);
  expect(await search(client, 'cancel products', 'read')).toEqual(['FindProducts']);
  expect(await search(client, 'cancel products', 'write')).toEqual(['CancelOrder']);
  expect(await search(client, '', 'write')).toEqual(['CancelOrder']);
  const { inputSchema } = (await client.listTools()).tools[0] ?? {};
  expect(inputSchema).toMatchObject({ required: ['query'], properties: { kind: { enum: ['read', 'write'] } } });
  const wrong = { name: 'search_tools', arguments: { query: 'a', kind: 'both' } };
  expect(await client.callTool(wrong)).toMatchObject(failure('kind'));
});

test('a tool is found by all that it says of itself', async () => {
  const { tools } = await generate({
    schema: `
      enum Mood { GLOOMY }
      input Where { altitude: Int }
      type Giraffe { neck: Int }
      type Herd { nodes: [Giraffe] }
      type Query { "Grassland" savanna(mood: Mood, where: Where, "In millimetres" rain: Int): Herd  other: Int }
    `,
    operations: `
      "Mine" query one($mood: Mood, $where: Where, $rain: Int) {
        plain: savanna(mood: $mood, where: $where, rain: $rain) { nodes { ...Tall } }
      }
      fragment Tall on Giraffe { neck }
      "Another" query two { other }
    `,
  });
  const inputSchema = { depth: z.number().describe('In fathoms') };
  const own = defineTool({ name: 'Three', description: 'A third', inputSchema, handler: () => 'done' });
  const client = await connect(MODERN, (await start({ tools: [...tools, own] })).url);
  for (const word of [
    'savanna',
    'grassland',
    'plain',
    'rain',
    'millimetre',
    'gloomy',
    'altitude',
    'giraffes',
    'neck',
  ]) {
    expect(await search(client, word), word).toEqual(['One']);
  }
  expect(await search(client, 'fathom')).toEqual(['Three']);
});

test('`embed` finds a tool by meaning, never a hidden one, and search outlives its failure', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const topics = [/forecast|umbrella/, /salaries|payroll/, /cancel|abandon/];
  const embed = vi.fn(async (texts: string[]) => texts.map((text) => topics.map((topic) => Number(topic.test(text)))));
  const client = await connect(MODERN, (await start({ embed, mutations: 'allow' })).url);
  embed.mockRejectedValueOnce(new Error('down'));
  expect(await search(client, 'umbrella products')).toEqual(['FindProducts']);
  expect(await search(client, 'umbrella products')).toEqual(['FindProducts', 'GetHtmlForecast']);
  expect([await search(client, 'abandon'), await search(client, 'abandon', 'read')]).toEqual([['CancelOrder'], []]);
  expect(await search(client, 'payroll')).toEqual([]);
  await expect(start({ embed, discovery: 'list' })).rejects.toThrow("no effect without `discovery: 'search'`");
});

test('bad calls say how to go on, and send nothing', async () => {
  const { url, records, requests } = await start();
  const client = await connect(MODERN, url);
  const cases = [
    [via('read', 'FindProduct'), 'The nearest are: FindProducts'],
    [describing('find_products'), 'The nearest are: FindProducts'],
    [via('read', 'call_read_tool'), 'No tool is named'],
    [via('read', 'FindProducts', { filter: 1 }), 'Invalid arguments for FindProducts'],
    [via('read', 'FindProducts', '{'), 'arguments: expected object'],
    [{ name: 'call_read_tool', arguments: { name: 'FindProducts', filter: {} } }, 'unknown key "filter"'],
    [{ name: 'search_tools' }, 'query: required'],
  ] as const;
  for (const [call, message] of cases) expect(await client.callTool(call)).toMatchObject(failure(message));
  expect(records).toHaveLength(cases.length);
  expect(records[0]).toMatchObject({ tool: 'FindProduct', outcome: 'unknown' });
  expect(requests).toEqual([]);
});

test('a denied mutation is not found, described or run, and there is no write tool', async () => {
  const { url, records, requests } = await start();
  const client = await connect(MODERN, url);
  expect(await toolNames(client)).toEqual(READING);
  expect(await search(client, 'order')).toEqual([]);
  expect(await client.callTool(describing('CancelOrder'))).toMatchObject(failure('named "CancelOrder".$'));
  for (const kind of ['read', 'write'] as const) {
    expect(await client.callTool(via(kind, 'CancelOrder', { id: '7' }))).toMatchObject(failure('does not allow'));
    expect(records.at(-1)).toMatchObject({ tool: 'CancelOrder', outcome: 'denied' });
  }
  expect(requests).toEqual([]);
});

test('the call tool goes by what a tool does, whatever its annotations say', async () => {
  const handler = vi.fn(() => 'done');
  const annotations = { readOnlyHint: true };
  const wipe = defineTool({ name: 'Wipe', description: 'Wipes', mutates: true, annotations, handler });
  const { url, requests } = await start({ tools: [...shop.tools, wipe], mutations: 'allow' });
  const client = await connect(MODERN, url);
  for (const name of ['Wipe', 'RefundOrder']) {
    expect(await client.callTool(via('read', name))).toMatchObject(failure('Call it with call_write_tool'));
  }
  expect(await client.callTool(via('write', 'FindProducts'))).toMatchObject(failure('Call it with call_read_tool'));
  expect([requests, handler.mock.calls]).toEqual([[], []]);
  expect(await client.callTool(via('write', 'Wipe'))).toMatchObject({ content: [{ text: 'done' }] });
});

test('scopes decide what is found, and a call that lacks one gets the 403 to step up on', async () => {
  const provider = await startProvider();
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE };
  const { url, records, requests } = await start({ auth, mutations: ['RefundOrder'] });
  const token = (scope: string) => signWithKeyOf(provider, { scope });
  const as = async (scope: string) =>
    connect(MODERN, url, { headers: { authorization: `Bearer ${await token(scope)}` } });

  const [nobody, clerk] = [await as(''), await as('refunds')];
  expect([await toolNames(nobody), await toolNames(clerk)]).toEqual([READING, [...READING, 'call_write_tool']]);
  expect([await search(nobody, 'refund'), await search(clerk, 'refund')]).toEqual([[], ['RefundOrder']]);
  expect(await nobody.callTool(describing('RefundOrder'))).toMatchObject(failure('named "RefundOrder".$'));

  const response = await post(url, await token(''), { method: 'tools/call', params: via('write', 'RefundOrder') });
  expect([response.status, challengeOf(response).scope]).toEqual([403, 'refunds']);
  expect(records.at(-1)).toMatchObject({ tool: 'RefundOrder', outcome: 'scope' });
  expect(requests).toEqual([]);
  expect(await clerk.callTool(via('write', 'RefundOrder'))).toMatchObject({ structuredContent: { refund: 'paid' } });
});

test('the person is asked about the real tool', async () => {
  const { url, requests } = await start({ mutations: 'allow', confirm: ['CancelOrder'] });
  const person = vi.fn().mockReturnValueOnce('decline').mockReturnValue('accept');
  const client = await connect(MODERN, url, { person });
  const call = via('write', 'CancelOrder', { id: '7' });
  expect(await client.callTool(call)).toMatchObject(failure('did not confirm CancelOrder'));
  expect(await client.callTool(call)).toMatchObject({ structuredContent: { cancel: 'stopped' } });
  expect(person).toHaveBeenLastCalledWith('Allow CancelOrder to run with these arguments?\n{\n  "id": "7"\n}');
  expect(requests).toHaveLength(1);
});

test('under openai-strict every listed schema is flat and closed, and arguments keep their spelling', async () => {
  const { tools } = await generateShop({ clientProfile: 'openai-strict' });
  const { url, requests } = await start({ tools, mutations: 'allow' });
  const client = await connect(MODERN, url);
  for (const { inputSchema } of (await client.listTools()).tools) {
    const { properties = {} } = inputSchema;
    expect(inputSchema).toEqual({
      type: 'object',
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    });
    const { kind, match: _, path: _path, ...texts } = properties;
    for (const it of Object.values(texts)) expect(it).toEqual({ type: 'string', description: expect.any(String) });
    if (kind) expect(kind).toMatchObject({ anyOf: [{ type: 'string', enum: ['read', 'write'] }, { type: 'null' }] });
  }
  expect([await search(client, 'order', null), await search(client, 'order', 'read')]).toEqual([['CancelOrder'], []]);
  expect(await client.callTool(describing('CancelOrder'))).toMatchObject({
    structuredContent: { inputSchema: tools.find(({ name }) => name === 'CancelOrder')?.inputJsonSchema },
  });
  await client.callTool(
    via('write', 'CancelOrder', JSON.stringify({ id: '7', note: null, reason: { __json: 'null' } })),
  );
  expect(requests.map(({ body }) => (body as { variables: object }).variables)).toEqual([{ id: '7', reason: null }]);
});

test.skipIf(!corpora.includes('linear'))(
  "Linear's list is under 3 kB (skipped where ../shared is absent)",
  async () => {
    const { tools } = await generateCorpus('linear');
    const client = await connect(MODERN, (await start({ tools, mutations: 'allow' })).url);
    expect(tools.length).toBeGreaterThan(600);
    expect(Buffer.byteLength(JSON.stringify(await client.listTools()))).toBeLessThan(3000);
    const best = { 'create a new issue': 'CreateIssue', 'get issue by id': 'Issue', 'list teams': 'Teams' };
    for (const [query, name] of Object.entries(best)) expect((await search(client, query))[0]).toBe(name);
  },
);
