import { buildSchema, graphql } from 'graphql';
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failure } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';

const sdl = `
  type Entry { id: ID!  text(length: Int): String!  replies(first: Int): Entries! }
  type PageInfo { startCursor: String  endCursor: String }
  type Entries { nodes: [Entry!]!  pageInfo: PageInfo!  totalItems: Int! }
  input Options { take: Int  skip: Int  sort: String }
  type Summed { nodes: [Entry!]!  count: Int! }
  type Pagination { pageCount: Int! }
  type Meta { pagination: Pagination! }
  type Described { nodes: [Entry!]!  limit: Int!  meta: Meta! }
  type Folder { entries(first: Int, last: Int, after: String, before: String): Entries! }
  input LogFilter { limit: Int  offset: Int  text: String }
  type Log { nodes: [Entry!]!  nextPageOffset: Int }
  type Project { id: ID  log(filter: LogFilter): Log! }
  type Query {
    log(filter: LogFilter): Log!
    project: Project!
    entries(first: Int, last: Int, after: String, before: String): Entries!
    folder: Folder!
    rows(limit: Int = 30, offset: Int): [Entry!]!
    list(options: Options): Entries!
    numbered(page: Int, perPage: Int): [Entry!]!
    sheet(p: Int, pageSize: Int): [Entry!]!
    either(first: Int, last: Int, after: String, before: String, offset: Int): Entries!
    summed(limit: Int): Summed!
    described(limit: Int): Described!
  }
  type Mutation { claim(limit: Int): [Entry!]! }
`;
const { tools, source } = await generate({
  schema: sdl,
  operations: `
    fragment Page on Entries { nodes { id text } pageInfo { startCursor endCursor } }
    query relay($n: Int, $last: Int, $after: String, $before: String) {
      entries(first: $n, last: $last, after: $after, before: $before) { ...Page }
    }
    query plain($first: Int, $last: Int, $after: String, $before: String) {
      entries(first: $first, last: $last, after: $after, before: $before) { ...Page }
    }
    query inside($n: Int! = 30, $after: String) { folder { entries(first: $n, after: $after) { ...Page } } }
    query rows($limit: Int, $offset: Int) { rows(limit: $limit, offset: $offset) { id text } }
    query list($options: Options) { list(options: $options) { nodes { id text } totalItems } }
    query written($n: Int, $skip: Int) { list(options: { take: $n, skip: $skip }) { nodes { id text } } }
    query both($a: Int, $b: Int) { rows(limit: $a) { id text } entries(first: $b) { ...Page } }
    query sorted($options: Options = { sort: "id" }) { list(options: $options) { ...Page } }
    query numbered($page: Int, $perPage: Int) { numbered(page: $page, perPage: $perPage) { id text } }
    query shared($n: Int) { rows(limit: $n) { id text(length: $n) } }
    query nested($n: Int) { rows(limit: 1) { replies(first: $n) { ...Page } } }
    query least($n: Int @mcpToolVariable(minimum: 20)) { rows(limit: $n) { id text } }
    query listed($n: Int @mcpToolVariable(enum: [5, 10, 30])) { rows(limit: $n) { id text } }
    query twins($n: Int, $a: Int, $b: Int) {
      rows(limit: $n, offset: $a) { id text }
      list(options: { take: $n, skip: $b }) { nodes { id text } }
    }
    query mixed($n: Int, $page: Int) { rows(limit: $n) { id text } numbered(page: $page, perPage: $n) { id } }
    query sheet($p: Int, $n: Int) { sheet(p: $p, pageSize: $n) { id text } }
    query either($first: Int, $last: Int, $after: String, $before: String, $offset: Int) {
      either(first: $first, last: $last, after: $after, before: $before, offset: $offset) { ...Page }
    }
    query summed($n: Int) { summed(limit: $n) { count nodes { id text } } }
    query beside($n: Int) { rows(limit: $n) { id text } summed(limit: $n) { count } }
    query described($n: Int) { described(limit: $n) { nodes { id text } limit meta { pagination { pageCount } } } }
    query log($filter: LogFilter) { project { log(filter: $filter) { nodes { id text } nextPageOffset } } }
    mutation claim($limit: Int) { claim(limit: $limit) { id text } }
  `,
});

const MAX_BYTES = 5000;
const IDS = Array.from({ length: 30 }, (_, index) => index + 1);
const schema = buildSchema(sdl);

type Args = { first?: number; last?: number; after?: string; before?: string };
type Records = { id: string }[];
interface Connection {
  nodes: Records;
  pageInfo: { startCursor: string; endCursor: string };
}
interface Data {
  __note?: string;
  entries: Connection;
  folder: { entries: Connection };
  list: Connection;
  rows: Records;
}

function rootWith(textBytes: (id: number) => number) {
  const records = (ids: number[]) =>
    ids.map((id) => ({ id, text: ({ length = 0 }) => 'x'.repeat(textBytes(id) + length), replies: entries }));
  const page = (ids: number[]) => ({
    nodes: records(ids),
    pageInfo: { startCursor: ids[0], endCursor: ids.at(-1) },
    totalItems: IDS.length,
  });
  function entries({ first, last, after, before }: Args): object {
    const between = IDS.filter((id) => id > Number(after ?? 0) && id < Number(before ?? 99));
    return page(last ? between.slice(-last) : between.slice(0, first));
  }
  const rows = ({ limit = 30, offset = 0 }) => records(IDS.slice(offset, offset + limit));
  const list = ({ options: { take = 30, skip = 0 } = {} }) => page(IDS.slice(skip, skip + take));
  const numbered = ({ page = 1, perPage = 30 }) => rows({ limit: perPage, offset: (page - 1) * perPage });
  const sheet = ({ p = 1, pageSize = 30 }) => numbered({ page: p, perPage: pageSize });
  const summed = ({ limit = 30 }) => ({ nodes: rows({ limit }), count: limit });
  const described = ({ limit = 30 }) => ({
    nodes: rows({ limit }),
    limit,
    meta: { pagination: { pageCount: Math.ceil(30 / limit) } },
  });
  const log = ({ filter: { limit = 30, offset = 0 } = {} }) => ({
    nodes: rows({ limit, offset }),
    nextPageOffset: offset + limit,
  });
  const queries = { entries, either: entries, folder: { entries }, rows, list, numbered, sheet, summed, described };
  return { ...queries, log, project: { log }, claim: rows };
}

async function start({
  sdk = 'SDK 2' as (typeof SDKS)[number],
  textBytes = (id: number) => 200 + (id % 4) * 300,
  served = tools as readonly ToolDefinition[],
} = {}) {
  const rootValue = rootWith(textBytes);
  const { endpoint, requests } = await startBackend(({ query, variables }) =>
    graphql({ schema, source: query, variableValues: variables, rootValue }),
  );
  const { call } = await connect(sdk, served, { endpoint, maxResultBytes: MAX_BYTES, mutations: 'allow' });
  async function read(name: string, args: Record<string, unknown>): Promise<Data> {
    const { structuredContent, content } = await call(name, args);
    expect(content[0]?.text).toBe(JSON.stringify(structuredContent));
    expect(content[0]?.text.length).toBeLessThanOrEqual(MAX_BYTES);
    return structuredContent as Data;
  }
  return { call, read, requests };
}

const idsOf = (records: Records): number[] => records.map(({ id }) => Number(id));

test.each(SDKS)('for %s, paging on from each cursor meets every record once, at two requests a page', async (sdk) => {
  const { read, requests } = await start({ sdk });
  const seen: number[] = [];
  for (let after: string | undefined; seen.length < IDS.length; ) {
    const sent = requests.length;
    const { nodes, pageInfo } = (await read('Inside', { after })).folder.entries;
    expect(requests.length - sent).toBeLessThanOrEqual(2);
    seen.push(...idsOf(nodes));
    after = pageInfo.endCursor;
  }
  expect(seen).toEqual(IDS);
});

test.each([
  ['Relay', {}, { n: 7 }, 'n: 7. For the rest, page on from its cursor'],
  ['Relay', { last: 20 }, { last: 7 }, 'last: 7'],
  ['Relay', { before: '27' }, { before: '27', last: 7 }, 'last: 7'],
  ['Rows', { offset: 4 }, { offset: 4, limit: 7 }, 'add 7 to offset'],
  ['List', {}, { options: { take: 7 } }, 'add 7 to options.skip'],
  ['List', { options: { take: 20, sort: 'id' } }, { options: { take: 7, sort: 'id' } }, 'options.take: 7'],
  ['Written', { n: 20 }, { n: 7 }, 'add 7 to skip'],
  ['Both', { a: 20, b: 2 }, { a: 5, b: 2 }, 'a: 5. For the rest, narrow'],
  ['Both', {}, { a: 3, b: 3 }, 'b: 3'],
  ['Listed', { n: 30 }, { n: 5 }, 'n: 5'],
  ['Numbered', { page: 1, perPage: 30 }, { page: 1, perPage: 7 }, 'rest, keep that size and add 1 to page.'],
  ['Either', {}, { first: 7 }, 'rest, page on from its cursor or add 7 to offset.'],
  ['Either', { last: 20 }, { last: 7 }, 'rest, page on from its cursor.'],
  ['Either', { after: '2' }, { after: '2', first: 7 }, 'rest, page on from its cursor.'],
  ['Either', { offset: 2 }, { offset: 2, first: 7 }, 'rest, add 7 to offset.'],
  ['Described', {}, { n: 7 }, 'n: 7'],
  [
    'Log',
    { filter: { text: 'x' } },
    { filter: { text: 'x', limit: 7 } },
    'set filter.offset to project.log.nextPageOffset.',
  ],
  ['Twins', { n: 20 }, { n: 3 }, 'add 3 to a, and add 3 to b'],
])('%s with %j is sent again with %j', async (name, args, again, note) => {
  const { read, requests } = await start({ textBytes: () => 620 });
  const data = await read(name, args);
  expect(requests.map(({ variables }) => variables ?? {})).toEqual([args, again]);
  expect(data.__note).toContain('The page was made smaller');
  expect(data.__note).toContain(note);
});

test.each([
  ['renumbers the pages', 'Numbered', { page: 2, perPage: 15 }, 'start again from the first'],
  ['renumbers them under any name', 'Sheet', { p: 2, n: 15 }, 'start again from the first'],
  ['renumbers a page that shares it', 'Mixed', { n: 15, page: 2 }, 'start again from the first'],
  ['changes the records', 'Shared', { n: 30 }, 'may give other records'],
  ["changes the page's aggregate", 'Summed', {}, 'other values of the result changed'],
  ['changes an aggregate beside the page', 'Beside', {}, 'other values of the result changed'],
])('a smaller size is not kept if it %s', async (_why, name, args, advice) => {
  const { call, requests } = await start();
  expect(await call(name, args)).toMatchObject(failure(advice));
  expect(requests).toHaveLength(2);
});

test('the end of the larger answer will not do when paging forwards', async () => {
  const { endpoint } = await startBackend(({ variables }) => ({
    data: { rows: allRows.data.rows.slice(-Number(variables?.limit ?? 30)) },
  }));
  const { call } = await connect('SDK 2', tools, { endpoint, maxResultBytes: MAX_BYTES });
  expect(await call('Rows', {})).toMatchObject(failure('may give other records'));
});

test.each([
  ['the page is inside a list', 'Nested', { n: 30 }, 'using n'],
  ["it would replace an object's default", 'Sorted', {}, 'using options.take'],
  ['it is at its minimum', 'Least', { n: 20 }, 'over the limit'],
])('the size stays when %s', async (_why, name, args, advice) => {
  const { call, requests } = await start();
  expect(await call(name, args)).toMatchObject(failure(advice));
  expect(requests).toHaveLength(1);
});

test('the records before one that cannot fit come, and then an error names its large field', async () => {
  const { call, read } = await start({ textBytes: (id) => (id === 3 ? 9000 : 10) });
  expect(idsOf((await read('Relay', {})).entries.nodes)).toEqual([1, 2]);
  expect(await call('Relay', { after: '2' })).toMatchObject(failure(/one record.*`entries.nodes.text` takes 9002/));
});

test('a mutation is sent once', async () => {
  const { call, requests } = await start();
  expect((await call('Claim', { limit: 30 })).content[0]?.text).toContain('was applied');
  expect(requests).toHaveLength(1);
});

test('a plain Relay connection is written as its path, which means what the long form does', () => {
  const pagesOf = (name: string) =>
    JSON.stringify(Object(tools.find((tool) => tool.name === name)?.document.operation).pages);
  expect(source).toContain("pages: [['entries']],");
  expect(pagesOf('Plain')).toBe(pagesOf('Relay').replace('"n"', '"first"'));
});

test('a root-field tool takes the same path', async () => {
  const { read } = await start({ textBytes: () => 620, served: toolsFromSchema(schema) });
  const { entries, __note } = await read('Entries', { first: 20, fields: ['nodes.text', 'pageInfo.endCursor'] });
  expect(entries).toMatchObject({ nodes: { length: 7 }, pageInfo: { endCursor: '7' } });
  expect(__note).toContain('first: 7');
  expect((await read('Log', {})).__note).toContain('set filter.offset to log.nextPageOffset');
  expect((await read('Log', { fields: ['nodes.text'] })).__note).toContain('add 7 to filter.offset');
  expect((await read('Described', { fields: ['nodes.text', 'limit', 'meta.pagination.pageCount'] })).__note).toContain(
    'limit: 7',
  );
});

const allRows = { data: { rows: IDS.map((id) => ({ id: String(id), text: 'x'.repeat(620) })) } };

test('an API that ignores the size is asked only once more', async () => {
  const { endpoint, requests } = await startBackend(() => allRows);
  const { call } = await connect('SDK 2', tools, { endpoint, maxResultBytes: MAX_BYTES });
  expect(await call('Rows', {})).toMatchObject(failure('Ask for a smaller page, using limit, or narrow'));
  expect(requests).toHaveLength(2);
});

test('the second request has only the time that the first left', async () => {
  const timeoutMs = 3_600_000;
  const now = performance.now.bind(performance);
  const { endpoint } = await startBackend(({ variables }) => {
    if (variables?.limit) return new Promise(() => {});
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + timeoutMs);
    onTestFinished(() => clock.mockRestore());
    return allRows;
  });
  const { call } = await connect('SDK 2', tools, { endpoint, maxResultBytes: MAX_BYTES, timeoutMs });
  expect(await call('Rows', {})).toMatchObject(failure('Ask for a smaller page, using limit, or narrow'));
});

test('a projected page is measured as it is kept, and keeps what it needs to page on', async () => {
  const { tools: served } = await generate({
    schema: sdl,
    operations: `
      query list($options: Options) { list(options: $options) { nodes { id text } totalItems } }
      query log($filter: LogFilter) { project { log(filter: $filter) { nodes { id text } nextPageOffset } } }
      query byId($n: Int, $after: String) { entries(first: $n, after: $after) { nodes { id text } } }
    `,
    config: { projection: true },
  });
  const { read } = await start({ textBytes: () => 620, served });
  const ids = await read('List', { fields: ['list.nodes.id'] });
  expect(ids).toEqual({ list: { nodes: IDS.map((id) => ({ id: String(id) })), totalItems: 30 } });
  expect(await read('Log', { filter: { limit: 1 }, fields: ['project.log.nodes.id'] })).toEqual({
    project: { log: { nodes: [{ id: '1' }], nextPageOffset: 1 } },
  });
  const { entries } = await read('ById', { fields: ['entries.nodes.text'] });
  expect(idsOf(entries.nodes)).toEqual(IDS.slice(0, 7));
});

test('a projection does not hide that a smaller page has other records', async () => {
  const { tools: served } = await generate({
    schema: sdl,
    operations: 'query sheet($p: Int, $n: Int) { sheet(p: $p, pageSize: $n) { id text } }',
    config: { projection: true },
  });
  const { call, read } = await start({ textBytes: () => 620, served });
  expect(await call('Sheet', { p: 2, n: 15, fields: ['sheet.text'] })).toMatchObject(failure('start again'));
  expect((await read('Sheet', { p: 1, n: 15, fields: ['sheet.text'] })).__note).toContain('keep that size');
});
