import { Client, InMemoryResponseCacheStore, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defineTool } from '../../npm/server/define-tool/index.js';
import { serveChanging } from '../../npm/server/node/index.js';
import { createProject } from '../support/project.js';
import { watchStderr } from '../support/stderr.js';
import { APPROVAL, CLIENTS, connect, failure, MODERN, rawRequest, rawResult, toolNames } from './clients.js';
import { eventually, startServer } from './servers.js';

const toolSets = { notes: ['Add', 'Ech*'], reads: ['Echo'] };

test.each(CLIENTS)('%s: a set lists, calls and confirms its own tools, and knows no other', async (kind) => {
  const about = { title: 'Notes', description: 'Keeps notes', icons: [{ src: 'https://notes.example/icon.png' }] };
  const { url, api } = await startServer({ toolSets, mutations: 'allow', confirm: true, name: 'desk', ...about });
  const [all, client] = [await connect(kind, url), await connect(kind, `${url}/notes`, { person: () => 'accept' })];
  expect(all.getServerVersion()).toEqual({ name: 'desk', version: '1.0.0', ...about });
  // The SDK's client keeps cached lists apart by this name.
  expect(client.getServerVersion()).toEqual({ name: 'desk-notes', version: '1.0.0', ...about });
  expect(await toolNames(client)).toEqual((await toolNames(all)).filter((name) => ['Add', 'Echo'].includes(name)));
  expect(await client.callTool({ name: 'Add', arguments: { text: 'a' } })).toMatchObject({
    structuredContent: { add: 'a' },
  });
  for (const name of ['Wipe', 'Mine'])
    await expect(client.callTool({ name })).rejects.toThrow(`Tool ${name} not found`);
  expect(api.requests).toHaveLength(1);
  expect((await fetch(`${url}/other`, rawRequest('tools/list'))).status).toBe(404);
});

test('search, the call tools and scripts reach only the set, and each tool is embedded once', async () => {
  const embed = vi.fn(async (texts: string[]) => texts.map(({ length }) => [length, 1]));
  const { url, api } = await startServer({ toolSets, mutations: 'allow', discovery: 'search', scripts: true, embed });
  const client = await connect(MODERN, `${url}/notes`);
  const call = async (name: string, args: Record<string, unknown>) => client.callTool({ name, arguments: args });

  for (const [name, args] of [
    ['search_tools', { query: 'wipe delete every note mine' }],
    ['search_tools', { query: '' }],
    ['describe_tool', { name: 'wipe' }],
    ['call_write_tool', { name: 'wipe' }],
    ['describe_script_tools', { names: ['mine'] }],
    ['run_script', { code: 'return await tools.mine()' }],
  ] as const) {
    expect(JSON.stringify(await call(name, args)), name).not.toMatch(/Wipe|Mine/);
  }
  for (const door of ['describe_tool', 'call_read_tool', 'call_write_tool']) {
    expect(await call(door, { name: 'Wipe' })).toMatchObject(failure('No tool is named'));
  }
  expect(await call('run_script', { code: 'return await tools.Mine()' })).toMatchObject(failure('no tool named'));
  expect(api.requests).toEqual([]);
  const echoed = await call('run_script', { code: 'return await tools.Echo({ text: "a" })' });
  expect(echoed.structuredContent).toEqual({ result: { echo: 'a' } });
  expect(await toolNames(await connect(MODERN, `${url}/reads`))).not.toContain('call_write_tool');

  await rawResult(url, 'tools/call', { name: 'search_tools', arguments: { query: 'note' } });
  expect(embed.mock.calls.flat(2).filter((text) => text.startsWith('echo:'))).toHaveLength(1);
});

test("a ticket for another path's tool runs nothing, and one for a tool of both runs once", async () => {
  const { url, api } = await startServer({ toolSets, mutations: 'allow', confirm: true });
  const add = { name: 'Add', arguments: { text: 'a' } };
  const { requestState } = await rawResult(url, 'tools/call', add);
  const redeem = (path: string) =>
    rawResult(url + path, 'tools/call', { ...add, requestState, inputResponses: { confirm: APPROVAL } });
  expect(await redeem('/reads')).toBeUndefined();
  expect(await redeem('/notes')).toMatchObject({ structuredContent: { add: 'a' } });
  expect(await redeem('')).toMatchObject(failure('runs only once'));
  expect(api.requests).toHaveLength(1);
});

test("a 2025-11-25 session cannot approve or cancel another path's call", async () => {
  const { url, api } = await startServer({ toolSets, mutations: 'allow', confirm: true });
  const headers = { 'content-type': 'application/json', 'mcp-session-id': 'one.forms' };
  const send = (path: string, message: object) =>
    fetch(url + path, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', ...message }) });
  const call = await send('', { id: 1, method: 'tools/call', params: { name: 'Wipe' } });
  const first = await call.body?.pipeThrough(new TextDecoderStream()).getReader().read();
  const answer = { id: /confirm-[\w-]+/.exec(first?.value ?? '')?.[0], result: APPROVAL };

  await send('/reads', { method: 'notifications/cancelled', params: { requestId: 1 } });
  expect((await send('/reads', answer)).status).toBe(400);
  expect((await send('', answer)).status).toBe(202);
  await eventually(() => expect(api.requests).toHaveLength(1));
});

test('the paths share a rate limit, and a set goes by names with their prefixes', async () => {
  const rateLimit = { calls: 1, windowMs: 2_000_000_000 };
  const { url } = await startServer({ prefix: 'my_', toolSets: { reads: ['my_E*'] }, rateLimit });
  expect(await rawResult(`${url}/reads`, 'tools/call', { name: 'my_Echo' })).toHaveProperty('structuredContent');
  expect(await rawResult(url, 'tools/call', { name: 'my_Echo' })).toMatchObject(failure('limit'));
});

test.each([
  ['the same for all', {}, '/reads', 'public'],
  ['a matter of scopes', { localCaller: { scopes: ['secrets'] } }, '', 'private'],
  ['behind sign-in', { auth: { verify: () => ({ sub: 'ann' }) } }, '/reads', 'private'],
  ["behind another's guard", { allowUnauthenticated: true }, '/reads', 'private'],
])('the cache hint of a list that is %s', async (_, options, path, cacheScope) => {
  const { url } = await startServer({ toolSets, name: 'desk', ...options });
  for (const method of ['tools/list', 'server/discover']) {
    const result = await rawResult(url + path, method, {}, { authorization: 'Bearer key' });
    expect(result).toMatchObject({ ttlMs: 60_000, cacheScope });
  }
});

test("clients that share a cache do not get one unnamed server's tools for another's", async () => {
  const options = {
    versionNegotiation: { mode: 'auto' },
    responseCacheStore: new InMemoryResponseCacheStore(),
  } as const;
  for (const name of ['Order', 'Refund']) {
    const { url } = await startServer({ tools: [defineTool({ name, description: name, handler: () => name })] });
    const client = new Client({ name: 'tests', version: '1' }, options);
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    onTestFinished(() => client.close());
    expect(await toolNames(client)).toEqual([name]);
  }
});

test("lists from folders have the tools' hint, and none that `register` may add to is kept", async () => {
  const prompts = createProject({ 'prompts/greet.md': '---\ndescription: Greets\n---\nSay hello.' }).path('prompts');
  const named = { prompts, name: 'desk' };
  const [fixed, open] = [await startServer(named), await startServer({ ...named, register() {} })];
  expect(await rawResult(fixed.url, 'prompts/list')).toMatchObject({ ttlMs: 60_000 });
  expect(await rawResult(open.url, 'prompts/list')).toMatchObject({ ttlMs: 0, cacheScope: 'private' });
});

test('sets and their scopes follow a reload, and a mistake leaves the last good ones', async () => {
  watchStderr();
  const named = (...names: string[]) =>
    names.map((name) => defineTool({ name, description: name, scopes: [`${name}:use`], handler: () => name }));
  const [endpoint, tools] = ['https://api.example/graphql', named('Order', 'Orders', 'Refund')];
  const scope = 'Order:use Orders:use OrderLines:use Refund:use';
  const audience = ['https://mcp.example/mcp', 'https://mcp.example/mcp/money'];
  const verify = (token: string) => ({ sub: 'ann', scope, aud: audience[Number(token)] });
  const auth = { issuer: 'https://id.example', audience, verify };
  const fixed = { endpoint, port: 0, drainTimeoutMs: 0, name: 'desk', auth };
  const { url, close, reload } = await serveChanging({
    ...fixed,
    tools,
    toolSets: { orders: ['Order*'], money: ['Refund'] },
  });
  onTestFinished(close);
  async function listed(path: string, token = 0) {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
    const response = await fetch(url + path, { method: 'POST', headers, body });
    return Object(await response.json()).result?.tools.map(({ name }: { name: string }) => name) ?? response.status;
  }
  expect([await listed('/orders/'), await listed('/money', 1)]).toEqual([['Order', 'Orders'], ['Refund']]);
  const changes = await fetch(`${url}/orders`, { headers: { accept: 'text/event-stream', authorization: 'Bearer 0' } });

  await reload({ ...fixed, tools: named('OrderLines', 'Refund'), toolSets: { orders: ['Order*'], all: ['*'] } });
  await expect(reload({ ...fixed, tools: named('Refund'), toolSets: { orders: ['Order*'] } })).rejects.toThrow(
    'matches no',
  );
  expect([await listed('/orders'), await listed('/all')]).toEqual([['OrderLines'], ['OrderLines', 'Refund']]);
  // The tokens of the set that is gone open nothing else.
  expect([await listed('/money', 1), await listed('', 1), await listed('/all', 1)]).toEqual([404, 401, 401]);
  const list = await fetch(`${url}/all`, rawRequest('tools/list', {}, { authorization: 'Bearer 0' }));
  expect(await list.json()).toMatchObject({ result: { ttlMs: 1000, cacheScope: 'private' } });
  const metadata = await fetch(new URL('/.well-known/oauth-protected-resource/mcp/orders', url));
  expect(await metadata.json()).toMatchObject({ scopes_supported: ['OrderLines:use'] });
  const news = await changes.body?.pipeThrough(new TextDecoderStream()).getReader().read();
  expect(news?.value).toContain('tools/list_changed');
});
