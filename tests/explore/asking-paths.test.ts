// How a model that does not know the API finds the paths of a result, at each door.
import { aiSdkTools } from 'graphql-codegen-mcp/agents';
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import type { ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { connect, MODERN, toolNames } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { generate } from '../support/codegen.js';
import type { CallResult } from '../support/mcp.js';

const many = Array.from({ length: 60 }, (_, index) => `detailNumber${index}: Int`).join(' ');
const schema = `
  directive @requiresScopes(scopes: [[String!]!]!) on FIELD_DEFINITION | OBJECT
  directive @inaccessible on FIELD_DEFINITION
  "Whole cents" scalar Money
  enum State { OPEN PAID }
  type Cost { amount: Money }
  type Variant {
    id: ID!, "The code on the box" sku: String!, price: Money!, apiKey: String, ${many}
    cost: Cost @requiresScopes(scopes: [["costs"]])
    supplier: String @inaccessible
  }
  type Line { quantity: Int!, variant: Variant! }
  type Order { id: ID!, state: State!, ${many}, lines: [Line!]! }
  type Vault @requiresScopes(scopes: [["vault"]]) { size: Int, inner: Vault }
  type Query { order(id: ID!, above: Money): Order, vault: Vault, count: Int }`;
const tools = toolsFromSchema(schema, { scalarSchemas: { Money: { type: 'integer' } }, onNotice() {} });

async function start(options: Partial<ServeOptions> = {}) {
  const { url } = await startServer({ tools, ...options } as ServeOptions);
  const client = await connect(MODERN, url);
  async function call(name: string, args: Record<string, unknown>): Promise<string> {
    return ((await client.callTool({ name, arguments: args })) as CallResult).content[0]?.text ?? '';
  }
  return { client, call, ask: (path: string) => call('describe_fields', { name: 'Order', path }) };
}

test('a description is short, keeps the short names, and says how many it leaves out', () => {
  const description = tools.find(({ name }) => name === 'Order')?.config.description ?? '';
  expect(description).toMatch(/Paths for `fields`: id state detailNumber0 .* lines\[\]\.\* and \d+ more$/);
  expect(description.length).toBeLessThan(450);
});

test('listed tools come with describe_fields, which leads down to a leaf', async () => {
  const { ask } = await start();
  expect(await ask('*')).toContain('detailNumber59 lines[].*');
  expect(await ask('order.lines[]')).toBe('order.lines: quantity variant.*');
  expect(await ask('lines.variant')).toMatch(/^lines.variant: id sku price apiKey /);
  expect(await ask('lines.variant.sku state')).toBe(
    'lines.variant.sku: a value of the type `String!`.\nThe code on the box\n' +
      'state: a value of the type `State!`.\nOne of OPEN, PAID.',
  );
  expect(await ask('lines{')).toContain('expected names joined by dots');
  expect(await ask('sku')).toContain('the nearest paths are `lines[].variant.sku`');
});

test('in search mode, describe_tool takes the path', async () => {
  const { client, call } = await start({ discovery: 'search' });
  expect(await toolNames(client)).not.toContain('describe_fields');
  expect(await call('describe_tool', { name: 'Order', path: 'lines' })).toBe('lines: quantity variant.*');
});

test('describe_fields is not listed where no tool takes paths', async () => {
  const { client } = await start({ tools: tools.filter(({ name }) => name === 'Count') });
  expect(await toolNames(client)).toEqual(['Count']);
});

test('nothing names what the caller may not read', async () => {
  const { ask, call } = await start();
  const guess = (path: string) => call('Order', { id: '1', fields: [path] });
  expect(await ask('lines.variant')).not.toMatch(/cost|supplier/);
  expect(await ask('lines.variant.cost')).toContain('has no field `cost`');
  for (const path of ['costs', 'suppliers', 'apiKeys', 'lines.variant.cost.amont', 'lines.variant.cost.zzz']) {
    expect((await guess(path)).replace(/no field `.*?`/, '')).not.toMatch(/cost|supplier|apiKey|amount/);
  }
  expect(await call('describe_fields', { name: 'Vault', path: '*' })).toContain('no tool named "Vault"');
});

test('a caller with the scope is shown its fields', async () => {
  const { ask } = await start({ localCaller: { scopes: ['costs'] } });
  expect(await ask('lines.variant')).toContain(' cost.*');
  expect(await ask('lines.variant.cost')).toBe('lines.variant.cost: amount');
  // Every caller of this tool has its scope.
  expect(tools.find(({ name }) => name === 'Vault')?.config.description).toContain('size inner.*');
});

test("an agent gets describe_fields too, for its own caller's tools", async () => {
  const options = { tools, endpoint: 'http://127.0.0.1/unused' };
  const ask = async (scopes: string[], args: object) =>
    aiSdkTools(options, { scopes }).describe_fields?.execute(args, { toolCallId: '1', messages: [] });
  expect(await ask(['costs'], { name: 'Order', path: 'lines.variant' })).toMatch(/ sku .* cost\.\*/);
  expect(await ask([], { name: 'Order', path: 'lines.variant' })).not.toContain('cost');
  await expect(ask([], { name: 'Vault', path: '*' })).rejects.toThrow('no tool named');
});

test("a script's types are those that the paths give, with each scalar once", async () => {
  const { call } = await start({ scripts: true });
  const paths = ['lines', 'lines.variant{sku price}'];
  const types = await call('describe_script_tools', { names: ['Order', 'Count'], paths });
  expect(types).toContain(
    '{ order: { lines: Array<{ quantity: number; variant: { sku: string; price: Money } }> } | null }',
  );
  expect(types).toContain('// Under lines: quantity variant.*');
  expect(types.match(/^type Money.*/gm)).toEqual(['type Money = number /* Whole cents */']);
  const hidden = await call('describe_script_tools', { names: ['Order'], paths: ['lines.variant.cost'] });
  expect(hidden).toContain('has no field `cost`');
});

test("a script's types have a long enum in part, until it is asked for", async () => {
  const codes = Array.from({ length: 200 }, (_, index) => `C${index}`).join(' ');
  const long = toolsFromSchema(`enum Code { ${codes} } type Query { convert(to: Code!): Code, all: [Code] }`);
  const { call } = await start({ tools: long, scripts: true });
  const declared = async (enums: string[]) =>
    (await call('describe_script_tools', { names: ['Convert', 'All'], enums })).match(/^type .*/gm);
  expect(await declared([])).toEqual([
    expect.stringContaining("'C11' | string /* 188 more: ask with enums: ['Code'] */"),
  ]);
  expect(await declared(['Code'])).toEqual([expect.stringMatching(/'C198' \| 'C199'$/)]);
});

test('of a written operation, only what it selects and does not keep private is shown', async () => {
  const operations = 'query order { order(id: 1) { id lines { quantity variant { sku price @private } } } }';
  const generated = await generate({ schema, operations });
  const { call } = await start({ tools: generated.tools, scripts: true });
  const describe = (paths: string[]) => call('describe_script_tools', { names: ['Order'], paths });
  expect(await describe(['lines.variant'])).toContain(
    '{ order: { lines: Array<{ variant: { sku: string } }> } | null }',
  );
  expect(await describe(['lines.variant.price'])).toMatch(/^Cannot show .* expected one of "order.lines.variant.sku"$/);
});
