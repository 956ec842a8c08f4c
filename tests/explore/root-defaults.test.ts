// What a root field's tool, and the operation that `init` writes for it, select and send when nothing says.
import { buildSchema, graphql } from 'graphql';
import { type ToolsFromSchemaOptions, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { failure } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { prepared } from '../support/internals.js';
import { connect } from '../support/mcp.js';

const load = (sdl: string, options?: ToolsFromSchemaOptions) => toolsFromSchema(sdl, { ...options, onNotice() {} });
const namesOf = (sdl: string, options?: ToolsFromSchemaOptions) => load(sdl, options).map(({ name }) => name);
const only = (sdl: string, name: string) => load(sdl, { include: [name] })[0] as ToolDefinition;

/** The same tools, by way of the files that `init` writes. */
async function written(sdl: string): Promise<ToolDefinition[]> {
  const tools = load(sdl);
  const operations = Object.fromEntries(tools.map(({ name, document }) => [`${name}.graphql`, String(document)]));
  const { tool } = await generate({ schema: sdl, operations });
  return tools.map(({ name }) => tool(name));
}
const WAYS = [
  ['root-field tools', async (sdl: string) => load(sdl)],
  ['written operations', written],
] as const;

async function serve(sdl: string, tools: ToolDefinition[], rootValue: object, mutations: string[] = []) {
  const schema = buildSchema(sdl);
  const { endpoint } = await startBackend(({ query: source, variables: variableValues }) =>
    graphql({ schema, source, variableValues, rootValue }),
  );
  return (await connect('SDK 2', tools, { endpoint, mutations })).call;
}

describe('a write', () => {
  const types = `
    interface Node { id: ID! }
    type Post implements Node { body: String, createdAt: String, title: String, id: ID!, isClosed: Boolean, delete: Boolean }
    type User implements Node { id: ID!, name: String }
    type PostEdge { cursor: String, node: Post }
    type Query { post: Post, edge: PostEdge, user: User }`;
  const POST = '{ id isClosed title }';

  test.each([
    ['Post', '', POST],
    ['Payload', 'type Payload { clientMutationId: String, post: Post, query: Query }', `{ post ${POST} }`],
    ['Payload', 'type Payload { viewer: User, by: User, post: Post }', `{ post ${POST} by { id } }`],
    ['Payload', 'type Payload { postEdge: PostEdge }', `{ postEdge { node ${POST} } }`],
    ['Payload', 'type Payload { postEdge: PostEdge, post: Post }', `{ post ${POST} }`],
    ['Payload', 'type Payload { data: Data } type Data { post: Post }', `{ data { post ${POST} } }`],
    ['Rows', 'type Rows { affected: Int, returning: [Post] }', `{ affected returning ${POST} }`],
    ['ClosePostMutation', 'type ClosePostMutation { post: Post }', `{ post ${POST} }`],
    [
      'Either',
      'union Either = ClosedSuccess | NeedsReview type ClosedSuccess { post: Post } type NeedsReview { post: Post }',
      `{ __typename ... on ClosedSuccess { post ${POST} } }`,
    ],
    [
      'Payload',
      'type Payload { post: Post, by: Actor } union Actor = User | Post2 type Post2 implements Node { id: ID! }',
      `{ post ${POST} by { __typename ... on Node { id } } }`,
    ],
    ['Like', 'type Like { at: Int, user: User, all: [Post] } extend type Query { like: Like }', '{ at user { id } }'],
    ['Payload', 'type Payload { numUids: Int, post(first: Int): [Post] }', `{ numUids post ${POST} }`],
    [
      'Response',
      'type Response { data: Entity } type Entity { id: ID, attributes: Columns } type Columns { body: String, title: String }',
      '{ data { id attributes { title } } }',
    ],
    [
      'Doc',
      'type Doc { slug: String, documentId: ID!, body: String } extend type Query { doc: Doc }',
      '{ documentId slug }',
    ],
    // Each of these may be a write.
    ['Handle', 'type Handle { publish: Post, archive: Post }', '{ __typename }'],
    ['Payload', 'type Payload { deleteAll: Post, admin: AdminOps } type AdminOps { post: Post }', '{ __typename }'],
  ])('that gives %s of `%s` selects its record', (type, more, expected) => {
    const tool = only(`${types} ${more} type Mutation { closePost(id: ID): ${type} }`, 'closePost');
    const text = String(tool.document).replace(/\s+/g, ' ');
    expect(text.replace(/^.*closePost\(id: \$id\) | \}$/g, '')).toBe(expected);
  });

  test.each([
    ['updatePostById', 'post: Post, userByAuthorId: User', 'post { id title } userByAuthorId { id }'],
    ['createPostTag', 'postTag: PostTag, postByPostId: Post', 'postTag { postId tag } postByPostId { id }'],
  ])('%s is about its own row, and not about one that the row refers to', (write, fields, expected) => {
    const sdl = `${types} type PostTag { postId: ID, tag: String } extend type Query { tags: [PostTag] }
      type Payload { ${fields} } type Mutation { ${write}: Payload }`;
    expect(String(only(sdl, write).document).replace(/\s+/g, ' ')).toContain(`{ ${expected} }`);
  });

  test.each([
    ['[EditError!]!', 'code: String'],
    ['EditError', 'message: String'],
  ])('has a path into its errors of type %s, though their fields are named like writes', (type, own) => {
    const sdl = `${types} type Mutation { edit(id: ID!): Edit } type Edit { post: Post, errors: ${type} }
      type EditError { ${own}, addTags: [TagError!], removeTags: [TagError!] } type TagError { tagId: ID }`;
    const { text } = prepared(only(sdl, 'edit'), { id: '1', fields: ['errors.addTags.tagId'] });
    expect(text).toContain('addTags { tagId }');
  });

  test('is not done in part because its refusal comes with what was there before', async () => {
    const sdl = `${types} type Payload { errors: [String!]!, items: [Post] } type Mutation { pin(id: ID): Payload }`;
    const call = await serve(sdl, load(sdl), { pin: { errors: ['Full'], items: [{ id: '1' }] } }, ['Pin']);
    const { content } = await call('Pin', {});
    expect(JSON.stringify(content)).toMatch(/refused.*Full/);
    expect(JSON.stringify(content)).not.toContain('in part');
  });
});

test.each([
  ['type R { success: Boolean, data: Row }', '{ success data { id } }'],
  ['type R { ok: Boolean, data: Page } type Page { items: [Row] }', '{ ok data { items { id } } }'],
  ['type R { rows2: [Row], errors: [Row], total: Int }', '{ total rows2 { id } }'],
  [
    'union R = Page | Denied type Page { nodes: [Row] } type Denied { why: String }',
    '{ __typename ... on Denied { why } ... on Page { nodes { id } } }',
  ],
  [
    `type R { data: [Entity], meta: Meta } type Entity { id: ID, attributes: Columns } type Columns { title: String }
     type Meta { pagination: Counts } type Counts { total: Int }`,
    '{ data { id attributes { title } } meta { pagination { total } } }',
  ],
  ['type R { title: String, sys: Row, author: Row }', '{ title sys { id } }'],
])('a read of `%s` gives its records', (types, expected) => {
  const tool = only(`type Row { id: ID } ${types} type Query { read: R }`, 'read');
  expect(String(tool.document).replace(/\s+/g, ' ')).toBe(`query read { read ${expected} }`);
});

describe('an object whose name does not say that it holds writes', () => {
  const sdlOf = (field: string, fields: string) =>
    `type Job { id: ID } type Query { job: Job } type Thing { ${fields} } type Mutation { ${field}: Thing }`;

  test.each([
    ['admin', 'reindex: Boolean, shutdown: Boolean, backup: Job', ['AdminReindex', 'AdminShutdown', 'AdminBackup']],
    ['db', 'ok: Boolean, vacuum: Boolean, seed: Boolean', ['DbVacuum', 'DbSeed']],
    ['server(host: String)', 'restart: String', ['ServerRestart']],
    ['cart(id: ID)', 'id: ID, empty: Boolean, put(sku: ID!): Int', ['CartEmpty', 'CartPut']],
    ['sync', 'added: Int, isDone: Boolean', ['Sync']],
    ['verifyEmail(code: String)', 'valid: Boolean', ['VerifyEmail']],
    ['quote(input: String)', 'valid: Boolean', ['Quote']],
  ])('in `%s` with { %s } gives the tools %j', (field, fields, names) => {
    expect(namesOf(sdlOf(field, fields), { include: ['Mutation.*'] })).toEqual(names);
  });

  test.each(WAYS)('runs one of them, and heeds its own flag, in %s', async (_, toolsOf) => {
    const sdl = sdlOf('db(id: ID)', 'ok: Boolean, vacuum(full: Boolean): Boolean, seed: Boolean');
    const ran: string[] = [];
    const run = (name: string) => () => ran.push(name) > 0;
    const db = ({ id }: { id: string }) => ({ ok: id === '1', vacuum: run('vacuum'), seed: run('seed') });
    const call = await serve(sdl, await toolsOf(sdl), { db }, ['DbVacuum']);
    expect((await call('DbVacuum', { id: '1', full: true })).isError).toBeFalsy();
    expect(ran).toEqual(['vacuum']);
    expect(await call('DbVacuum', { id: '2' })).toMatchObject(failure(/refused/));
  });

  test.each(WAYS)('is asked only for what no write would be called, by %s', async (way, toolsOf) => {
    const writes = { vacuum: 'Boolean', wipe: 'String', warm: 'Int', job: 'Job', rerunFailed: '[Job]' };
    const fields = Object.entries(writes).map(([name, type]) => `${name}: ${type}`);
    const sdl = sdlOf('admin', `status: String, deletedCount: Int, ${fields}`);
    const ran: string[] = [];
    const resolvers = Object.keys(writes).map((name) => [name, () => void ran.push(name)]);
    const admin = { status: 'up', deletedCount: 2, ...Object.fromEntries(resolvers) };
    const call = await serve(sdl, await toolsOf(sdl), { admin }, ['Admin']);
    expect((await call('Admin', {})).structuredContent).toMatchObject({ admin: { status: 'up', deletedCount: 2 } });
    if (way === 'root-field tools') expect((await call('Admin', { fields: ['*'] })).isError).toBeFalsy();
    expect(ran).toEqual([]);
  });
});

describe('a namespace', () => {
  const sdl = `
    directive @requiresScopes(scopes: [[String!]!]!) on FIELD_DEFINITION
    type Page { id: ID!, title: String }
    type PagePayload { page: Page, errors: [String!], pages: PagesMutation }
    type TagOps { ok: Boolean, purge: Boolean, rename(id: ID!): Boolean, back: PagesMutation }
    type PagesMutation { "Makes a page" create(title: String!): PagePayload, flush: Boolean, tags: TagOps }
    type PageMutation { isLocked: Boolean, version: Int, archive: Page, move(id: ID!): Page }
    type PagesQuery { list(limit: Int): [Page!]!, single(id: ID!): Page }
    type Settings { title: String, logo(size: Int): String }
    type Query { pages: PagesQuery, settings: Settings }
    type Mutation { pages: PagesMutation, page(id: ID!, version: Int): PageMutation, pagesFlush: Int }`;
  const ofPages = ['PagesCreate', 'PagesFlush_2', 'PagesTagsPurge', 'PagesTagsRename'];

  test('gives a tool for each field in it, and takes no name from a root field', () => {
    const queries = ['PagesList', 'PagesSingle', 'Settings'];
    expect(namesOf(sdl)).toEqual([...queries, ...ofPages, 'PageArchive', 'PageMove', 'PagesFlush']);
    expect(load(sdl)[3]?.rootField).toMatchObject({ namespaces: ['pages'], name: 'create', type: 'PagePayload' });
  });

  test.each([
    [{ include: ['Mutation.pages'] }, ofPages],
    [{ include: ['PagesMutation'] }, ofPages],
    [{ include: ['Pages'] }, ['PagesList', 'PagesSingle']],
    [{ include: ['pages.create', 'Mutation.page.m*'] }, ['PagesCreate', 'PageMove']],
    [{ include: ['pages'], exclude: ['Query.*', 'tags', 'flu*'] }, ['PagesCreate']],
  ])('is chosen from by %j', (patterns, names) => {
    expect(namesOf(sdl, patterns)).toEqual(names);
  });

  test('hands its scopes down', () => {
    const scoped = sdl
      .replace('type Mutation { pages: PagesMutation', '$& @requiresScopes(scopes: [["pages"]])')
      .replace('purge: Boolean', '$& @requiresScopes(scopes: [["admin"]])');
    expect(only(scoped, 'purge').document.operation.scopes).toEqual(['pages', 'admin']);
    expect(only(scoped, 'rename').document.operation.scopes).toEqual(['pages']);
  });

  test('cannot be entered by a path, which would get round the policy', () => {
    const create = only(sdl, 'PagesCreate');
    expect(() => prepared(create, { title: 'A', fields: ['pages.flush'] })).toThrow('leads to mutations');
    expect(create.config.description).not.toContain('flush');
    expect(prepared(create, { title: 'A', fields: ['pages.create.page.id'] }).text).toContain('page { id }');
  });

  test.each(WAYS)('runs one write for each of the %s', async (_, toolsOf) => {
    const ran: unknown[] = [];
    const rootValue = {
      pages: {
        create: ({ title }: { title: string }) => (title ? { page: { id: '7', title } } : { errors: ['No title'] }),
        flush: () => ran.push('flush'),
      },
      page: (outer: object) => ({
        archive: () => ran.push('archive'),
        move: (to: object) => ran.push(outer, to) && null,
      }),
    };
    const tools = await toolsOf(sdl);
    expect(tools.find(({ name }) => name === 'PagesCreate')?.config.description).toMatch(/^Makes a page/);
    const call = await serve(sdl, tools, rootValue, ['PagesCreate', 'PageMove']);
    const { structuredContent } = await call('PagesCreate', { title: 'A' });
    expect(structuredContent).toEqual({ pages: { create: { page: { id: '7', title: 'A' } } } });
    expect(await call('PagesCreate', { title: '' })).toMatchObject(failure(/refused.*No title/s));
    expect(await call('PageArchive', { id: '1' })).toMatchObject({ isError: true });
    await call('PageMove', { pageId: '1', id: '2' });
    expect(ran).toEqual([{ id: '1' }, { id: '2' }]);
  });
});

describe.each(WAYS)('a list, in %s,', (way, toolsOf) => {
  const sdl = `
    scalar PositiveInt
    type Row { id: ID! }
    type Rows { nodes: [Row!]!, totalCount: Int }
    type Count { count: Int }
    type rows_aggregate { aggregate: Count, nodes: [Row!]! }
    input Options { take: Int, sort: String }
    type Query {
      relay(first: Int, last: Int, before: String): Rows
      nested(options: Options): Rows
      own(limit: Int = 250): [Row]
      needed(limit: PositiveInt!): [Row]
      counted(limit: Int): rows_aggregate
    }`;
  const isWritten = way === 'written operations';
  const options = (values: Record<string, unknown>) => (isWritten ? values : { options: values });

  test('has a page size that gives way to `last`, and a maximum', async () => {
    let got: unknown;
    const note = (args: object): void => {
      got = JSON.parse(JSON.stringify(args));
    };
    const rootValue = { relay: note, nested: note, own: note, needed: note, counted: note };
    const call = await serve(sdl, await toolsOf(sdl), rootValue);
    const unset = isWritten ? { first: null } : {};
    for (const [name, args, expected] of [
      ['Relay', {}, { first: 10 }],
      ['Relay', { first: 3 }, { first: 3 }],
      ['Relay', { last: 3 }, { ...unset, last: 3 }],
      ['Relay', { before: 'c' }, { ...unset, last: 10, before: 'c' }],
      ['Nested', {}, { options: { take: 10 } }],
      ['Nested', options({ sort: 'id' }), { options: { take: 10, sort: 'id' } }],
      ['Own', {}, { limit: 250 }],
      ['Needed', {}, { limit: 10 }],
      ['Counted', {}, {}],
    ] as const) {
      expect((await call(name, args)).isError, name).toBeFalsy();
      expect(got, name).toEqual(expected);
    }
    expect(await call('Relay', { last: 101 })).toMatchObject(failure('100'));
    expect(await call('Nested', options({ take: 101 }))).toMatchObject(failure('100'));
    expect(await call('Needed', { limit: 101 })).toMatchObject(failure('100'));
    expect(await call('Own', { limit: 251 })).toMatchObject(failure('250'));
  });
});

test('a bare list that fills its default page says that there may be more', async () => {
  const sdl = 'type Query { ids(limit: Int): [Int] }';
  const ids = ({ limit }: { limit: number }) => Array.from({ length: Math.min(limit, 12) }, (_, index) => index);
  const call = await serve(sdl, load(sdl), { ids });
  expect((await call('Ids', {})).structuredContent).toHaveProperty('__note', expect.stringContaining('may be more'));
  expect((await call('Ids', { limit: 10 })).structuredContent).not.toHaveProperty('__note');
});

test.each([
  ['id: ID!, databaseId: Int', 'star(userId: ID!)', 'take `User.id`, not its `databaseId`.'],
  ['id: ID!, rowId: Int', 'star(userId: Int!): Int, user(id: ID!)', 'take `User.rowId`, and `User.id` only as `id`.'],
  ['nodeId: ID!, id: Int', 'post(authorId: Int!)', 'take `User.id`, not its `nodeId`.'],
  ['id: ID!, pk: Int', 'by(userId: Int): Int @deprecated, user(id: ID!)', 'take `User.id`, not its `pk`.'],
  ['id: ID!, rowId: Int', 'ping', undefined],
])('a record with { %s } beside `%s` tells which id to use', (ids, fields, expected) => {
  const tool = only(`type User { ${ids} } type Query { me: User, ${fields}: Int }`, 'me');
  for (const text of [tool.config.description, String(tool.document)]) {
    expect(/Other tools (.*)/.exec(text ?? '')?.[1]).toBe(expected);
  }
});
