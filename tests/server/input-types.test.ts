import { createHandler, defineTool, serve } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import { SERVER_AUDIENCE, signWithKeyOf, startProvider } from '../auth/support.js';
import { CLIENTS, connect, failure, MODERN, toolNames } from './clients.js';
import { startServer } from './servers.js';
import { generateShop } from './shop.js';

const shop = await generateShop();
const otherShop = await generateShop({}, 'Boolean');
const NAME = 'describe_input_type';
const endpoint = 'http://127.0.0.1/graphql';

async function describer(...parameters: Parameters<typeof connect>) {
  const client = await connect(...parameters);
  return (name: string) => client.callTool({ name: NAME, arguments: { name } });
}

const shown = (...definitions: object[]) => ({ structuredContent: { definitions } });

test.each(CLIENTS)("%s follows a tool's arguments down to a type that its schema leaves out", async (kind) => {
  const { url, records } = await startServer({ tools: shop.tools });
  const { tools } = await (await connect(kind, url)).listTools();
  expect(JSON.stringify(tools)).not.toContain('price39');
  expect(tools.at(-1)).toMatchObject({ name: NAME, annotations: { readOnlyHint: true } });
  const text = { type: 'string', description: expect.any(String) };
  expect(tools.at(-1)?.inputSchema).toEqual({
    type: 'object',
    properties: { name: text, match: text },
    required: ['name'],
    additionalProperties: false,
  });

  const describe = await describer(kind, url);
  const holding = (key: string, typeName: string) => ({ properties: { [key]: { anyOf: [{ typeName }, {}] } } });
  expect(await describe('FindProducts')).toMatchObject(
    shown({
      argumentsOf: 'FindProducts',
      schema: { properties: { filter: { anyOf: [holding('price', 'PriceRange'), {}] } } },
    }),
  );
  const filter = await describe('ProductFilter');
  expect(filter).toMatchObject(shown({ typeName: 'ProductFilter', schema: holding('price', 'PriceRange') }));
  expect(JSON.stringify(filter)).not.toMatch(/\$ref|\$defs|price39/);
  expect(await describe('#/$defs/PriceRange')).toMatchObject(shown({ schema: { properties: { price39: {} } } }));
  expect(records).toMatchObject(Array(3).fill({ tool: NAME, outcome: 'ok' }));
});

test('a name that is both a tool and a type gets both, and an unknown one the nearest', async () => {
  const describe = await describer(MODERN, (await startServer({ tools: shop.tools })).url);
  expect(await describe('Status')).toMatchObject(
    shown({ argumentsOf: 'Status' }, { typeName: 'Status', schema: { enum: ['CLOSED', 'OPEN'] } }),
  );
  for (const name of ['PrceRange', 'pricerange', 'price_range', 'Nobody.PriceRange']) {
    expect(await describe(name)).toMatchObject(failure('The nearest are: PriceRange'));
  }
  expect(await describe('__proto__')).toMatchObject(failure('No input type or tool is named "__proto__".$'));
  expect(await describe(1 as never)).toMatchObject(failure('name: expected string'));
});

test('it shows only what the tools of this caller reach, and is offered only if one of them is cut', async () => {
  const provider = await startProvider();
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE };
  const as = async (scope: string) => ({
    headers: { authorization: `Bearer ${await signWithKeyOf(provider, { scope })}` },
  });
  const { url } = await startServer({ tools: shop.tools, auth });
  expect(await (await describer(MODERN, url, await as('staff')))('SalaryFilter')).toMatchObject(shown({}));

  const describe = await describer(MODERN, url, await as('refunds'));
  for (const name of ['SalaryFilter', 'FindSalaries', 'FindProducts.SalaryFilter', 'RefundInput', 'Filter']) {
    const result = await describe(name);
    expect(result).toMatchObject(failure('No input type'));
    expect(JSON.stringify(result).replace(name, '')).not.toMatch(/salar|refund/i);
  }

  const small = await startServer({ tools: [shop.tool('Status'), shop.tool('FindSalaries')], auth });
  expect(await toolNames(await connect(MODERN, small.url, await as('staff')))).toContain(NAME);
  const client = await connect(MODERN, small.url, await as(''));
  expect(await toolNames(client)).toEqual(['Status']);
  await expect(client.callTool({ name: NAME, arguments: { name: 'Status' } })).rejects.toThrow('not found');
});

test('two groups may have different types of one name', async () => {
  const groups = [
    { prefix: 'a_', tools: [shop.tool('FindProducts')], endpoint },
    { prefix: 'b_', tools: [otherShop.tool('FindProducts')], endpoint },
  ];
  const { url, close } = await serve({ groups, audit() {}, port: 0, drainTimeoutMs: 0 });
  onTestFinished(close);
  const describe = await describer(MODERN, url);
  const from = (type: string) => ({ properties: { from: { anyOf: [{ type }, {}] } } });
  expect(await describe('PriceRange')).toMatchObject(
    shown(
      { usedBy: ['a_FindProducts'], schema: from('integer') },
      { usedBy: ['b_FindProducts'], schema: from('boolean') },
    ),
  );
  expect(await describe('b_FindProducts.PriceRange')).toMatchObject(shown({ schema: from('boolean') }));
  expect(await describe('ProductFilter')).toMatchObject(shown({ typeName: 'ProductFilter' }));
});

test("describing a type prints no tool's schema", async () => {
  const unread = { get: () => expect.unreachable() };
  const tools = [Object.create(shop.tool('FindProducts'), { inputJsonSchema: unread, wholeInputJsonSchema: unread })];
  const { url } = await startServer({ tools });
  const describe = await describer(MODERN, url);
  expect(await describe('PriceRange')).toMatchObject(shown({ schema: { properties: { price39: {} } } }));
});

test.each(['list', 'search'] as const)('start-up reads no schema under discovery: %s', (discovery) => {
  const unread = { get: () => expect.unreachable() };
  const tools = shop.tools.map((tool) =>
    Object.create(tool, { config: unread, inputJsonSchema: unread, wholeInputJsonSchema: unread }),
  );
  const open = tools.filter(({ document: { operation } }) => operation.scopes.length === 0);
  expect(() => createHandler({ tools: open, endpoint, discovery, mutations: 'allow' })).not.toThrow();
});

test('a tool of the same name stops start-up, if the server would add its own', () => {
  const mine = defineTool({ name: NAME, description: 'Mine', handler: () => '' });
  expect(() => createHandler({ tools: [shop.tool('FindProducts'), mine], endpoint })).toThrow('Rename yours');
  expect(() => createHandler({ tools: [shop.tool('Status'), mine], endpoint })).not.toThrow();
});
