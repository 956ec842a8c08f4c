// Views at the server: their resources, and what a result gives them.
import type { Client } from '@modelcontextprotocol/client';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { command } from '../cli/command.js';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { createProject } from '../support/project.js';
import { CLIENTS, connect, LEGACY, MODERN, toolNames } from './clients.js';
import { ANN, club, IBAN, SCHEMA, startClub, viewOf } from './club.js';
import { eventually, startServer } from './servers.js';

async function uriOf(client: Client, name: string): Promise<string> {
  const ui = (await client.listTools()).tools.find((tool) => tool.name === name)?._meta?.ui;
  return (ui as { resourceUri: string } | undefined)?.resourceUri as string;
}

async function read(client: Client, name: string) {
  return (await client.readResource({ uri: await uriOf(client, name) })).contents[0];
}

const own = (view: string, scopes: string[] = []) =>
  defineTool({ name: 'Own', description: 'Has a page', view, scopes, handler: () => 'done' });

test.each(CLIENTS)('%s reads the built-in view of a tool that has one', async (kind) => {
  const client = await connect(kind, (await startClub({})).url, { views: true });
  expect(await read(client, 'Member')).toMatchObject({
    mimeType: 'text/html;profile=mcp-app',
    text: expect.stringMatching(/^<!doctype html/i),
    _meta: { ui: { prefersBorder: false } },
  });
  expect(await uriOf(client, 'Plain')).toBeUndefined();
  expect((await client.listResources()).resources).toEqual([]);
});

test('a server with no view has no resources', async () => {
  const client = await connect(MODERN, (await startServer()).url, { views: true });
  expect(client.getServerCapabilities()).not.toHaveProperty('resources');
  expect(viewOf(await client.callTool({ name: 'Echo' }))).toBeUndefined();
});

test('only a caller who may call a tool reads its view, on a route that has it', async () => {
  const project = createProject({ 'own.html': '\uFEFF<p>\r\nOurs' });
  const { url } = await startServer({
    tools: [own(project.path('own.html'), ['staff']), club.tool('Plain')],
    auth: { verify: (scope: string) => ({ sub: 'a', scope }) },
    toolSets: { few: ['Plain'] },
  });
  const as = (scope: string, at = url) => connect(MODERN, at, { headers: { authorization: `Bearer ${scope}` } });
  const staff = await as('staff');
  expect(await read(staff, 'Own')).toMatchObject({ text: '<p>\nOurs' });
  const uri = await uriOf(staff, 'Own');
  await expect((await as('guest')).readResource({ uri })).rejects.toThrow('not found');
  await expect((await as('staff', `${url}/few`)).readResource({ uri })).rejects.toThrow();
});

test.each([
  ['missing.html', 'does not exist'],
  ['large.html', 'is larger than 5 MiB'],
  ['empty.html', 'is empty'],
  ['wide.html', 'is not UTF-8 text'],
])('%s stops start-up', async (file, fault) => {
  const project = createProject({ 'large.html': 'x'.repeat(5 * 2 ** 20 + 1), 'empty.html': '', 'wide.html': '<\0p\0' });
  const path = project.path(file);
  await expect(startServer({ tools: [own(path)] })).rejects.toThrow(`The view of Own is ${path}, which ${fault}.`);
});

test.each([LEGACY[1], MODERN] as const)(
  'on stdio, %s gets the file beside mcp.yml as it was last saved',
  async (kind) => {
    const { endpoint } = await startApi(replyJson({ data: { member: { name: 'Ann', iban: IBAN } } }));
    const project = createProject({
      'mcp.yml': stringify({ schema: 'schema.graphql', documents: 'member.graphql', server: { endpoint } }),
      'schema.graphql': SCHEMA,
      'member.graphql': 'query member @mcpTool(view: "pages/member.html") { member { name iban @private } }',
      'pages/member.html': 'Old',
    });
    const args = ['start', '--watch', project.path('mcp.yml')];
    const client = await connect(kind, { script: command, args }, { views: true });
    expect(await read(client, 'Member')).toMatchObject({ text: 'Old' });
    expect(viewOf(await client.callTool({ name: 'Member' }))).toMatchObject({ data: { member: { iban: IBAN } } });
    project.write({ 'pages/member.html': 'New' });
    await eventually(async () => expect(await read(client, 'Member')).toMatchObject({ text: 'New' }));
  },
);

const connection = (pageInfo: object, name = 'Ann') => ({
  data: {
    members: {
      edges: [{ cursor: 'a', node: { id: '1', name, tags: [], iban: IBAN } }],
      pageInfo: { hasNextPage: true, hasPreviousPage: true, startCursor: 'a', endCursor: 'z', ...pageInfo },
    },
  },
});
const two = [{ name: 'Ann' }, { name: 'Bo' }];
const listed = { data: { listed: { totalCount: 4, items: two } } };
const visits = (nextPageOffset: number | null) => ({ data: { member: { visits: { items: two, nextPageOffset } } } });

test('a record is a card, and a connection a table of its nodes', async () => {
  expect(viewOf(await (await startClub({ data: { member: ANN } })).call('Member'))?.layout).toEqual({
    kind: 'card',
    path: ['member'],
    columns: [
      { path: ['name'], label: 'name', kind: 'text' },
      { path: ['age'], label: 'age', kind: 'number' },
      { path: ['iban'], label: 'iban', kind: 'text', isPrivate: true },
      { path: ['rank'], label: 'rank', kind: 'enum', isPrivate: true },
      { path: ['home', 'city'], label: 'home.city', kind: 'text' },
      { path: ['home', 'door'], label: 'home.door', kind: 'text', isPrivate: true },
    ],
  });
  expect(viewOf(await (await startClub(connection({}))).call('Members'))?.layout).toEqual({
    kind: 'table',
    path: ['members', 'edges'],
    columns: [
      { path: ['node', 'id'], label: 'id', kind: 'id' },
      { path: ['node', 'name'], label: 'name', kind: 'text' },
      { path: ['node', 'tags'], label: 'tags', kind: 'list' },
      { path: ['node', 'iban'], label: 'iban', kind: 'text', isPrivate: true },
    ],
  });
});

test.each([
  ['Members', { first: 1, city: 'Ulm' }, connection({}), { first: 1, city: 'Ulm', after: 'z' }],
  ['Members', { first: 1 }, connection({ hasNextPage: false }), undefined],
  ['Members', { first: 1, after: 'z' }, connection({}), undefined],
  ['Members', { last: 1 }, connection({ hasNextPage: false }), { last: 1, before: 'a' }],
  ['Members', { last: 1 }, connection({ hasPreviousPage: false }), undefined],
  ['Listed', { limit: 2 }, listed, { limit: 2, offset: 2 }],
  ['Listed', { limit: 2, offset: 2 }, listed, undefined],
  ['Visits', { filter: { limit: 3, city: 'Ulm' } }, visits(17), { filter: { limit: 3, city: 'Ulm', offset: 17 } }],
  ['Visits', { filter: { limit: 2 } }, visits(null), undefined],
  ['Visits', { filter: { offset: 17 } }, visits(0), undefined],
  ['Numbered', { perPage: 2, page: 0 }, { data: { numbered: two } }, { perPage: 2, page: 1 }],
  ['Numbered', { perPage: 3, page: 0 }, { data: { numbered: two } }, undefined],
  ['Numbered', { perPage: 2 }, { data: { numbered: two } }, undefined],
])('the page after %s with %j is right (%#)', async (name, args, answer, next) => {
  const result = await (await startClub(answer)).call(name, args);
  expect(viewOf(result)?.layout).toMatchObject({ kind: 'table' });
  expect(viewOf(result)?.next).toEqual(next && { name, arguments: next });
});

test('after a page that was made smaller, the next has that size', async () => {
  const fetch = async (_: unknown, { body }: RequestInit = {}) => {
    const { perPage } = JSON.parse(String(body)).variables;
    return Response.json({
      data: { numbered: Array.from({ length: perPage }, (_, at) => ({ name: `${at}`.repeat(200) })) },
    });
  };
  const { call } = await startClub({}, { fetch, maxResultBytes: 1000 });
  const result = await call('Numbered', { perPage: 9, page: 1 });
  const { length } = (result.structuredContent as { numbered: object[] }).numbered;
  expect(length).toBeLessThan(9);
  expect(viewOf(result)?.next).toEqual({ name: 'Numbered', arguments: { perPage: length, page: 2 } });
});

test('under search, a call tool shows the built-in view, and a tool with its own stays listed', async () => {
  const tools = [...club.tools, own(createProject({ 'own.html': 'Ours' }).path('own.html'))];
  const { client, call } = await startClub(listed, { tools, discovery: 'search' });
  expect(await toolNames(client)).toEqual([
    'Own',
    'search_tools',
    'describe_tool',
    'call_read_tool',
    'call_write_tool',
  ]);
  expect(await read(client, 'call_read_tool')).toMatchObject({ text: expect.stringMatching(/^<!doctype/i) });
  expect(viewOf(await call('call_read_tool', { name: 'Listed', arguments: { limit: 2 } }))).toMatchObject({
    tool: 'Listed',
    next: { name: 'call_read_tool', arguments: { name: 'Listed', arguments: { limit: 2, offset: 2 } } },
  });
});
