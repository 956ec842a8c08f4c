import { readFileSync } from 'node:fs';
import { buildSchema, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import { explorerTools } from 'graphql-codegen-mcp/explore';
import { describe, expect, test } from 'vitest';
import { failure } from '../server/clients.js';
import { corpora, corpusSchema } from '../support/corpus.js';
import { type Connection, connect, SDKS } from '../support/mcp.js';
import { schema, startLibrary } from './library.js';

async function start(sdk: (typeof SDKS)[number] = 'SDK 2', options = {}, explored: GraphQLSchema = schema) {
  const api = await startLibrary();
  return { api, ...(await connect(sdk, explorerTools(explored), { endpoint: api.endpoint, ...options })) };
}

const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join(' ');

/** Follows the notes to the last page, and holds each page to the budget. */
async function allLines(call: Connection['call'], name: string, key = 'members'): Promise<string[]> {
  const lines: string[] = [];
  for (let offset: string | undefined = '0'; offset; ) {
    const { content } = await call('describe_type', { name, offset: Number(offset) });
    const text = content[0]?.text ?? '';
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
    const page = JSON.parse(text);
    expect(page[key]).not.toEqual([]);
    lines.push(...page[key]);
    offset = /offset: (\d+)/.exec(page.note)?.[1];
  }
  return lines;
}

test.each(SDKS)('on a plain server of %s, goes from a search to a result', async (sdk) => {
  const { api, call, listed } = await start(sdk);
  expect(listed.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
    ['search_schema', true],
    ['describe_type', true],
    ['validate_query', true],
    ['execute_graphql', false],
  ]);
  expect(listed[3]?.inputSchema).toMatchObject({ required: ['query'], properties: { variables: { type: 'object' } } });

  const { structuredContent: found } = await call('search_schema', { query: 'add book' });
  expect(found).toHaveProperty('matches.0', 'Mutation.addBook(title: String!): Book # Puts a book on the shelf.');
  expect((await call('describe_type', { name: '[Book!]!' })).structuredContent).toEqual({
    definition: 'type Book implements Node',
    description: 'A printed work.',
    members: [
      'id: ID!',
      'title: String',
      'sequel: Book',
      'link: Url',
      'isbn: String @deprecated # Deprecated: Use id.',
    ],
  });
  const query = 'query($text: String) { echo(text: $text) }';
  expect((await call('validate_query', { query })).structuredContent).toEqual({ valid: true, type: 'query' });
  expect(api.requests).toEqual([]);

  const result = await call('execute_graphql', { query, variables: { text: 'hi' }, operationName: null });
  expect(result.structuredContent).toEqual({ echo: 'hi' });
});

describe('describe_type', () => {
  test('shows arguments, defaults, @oneOf and possible types', async () => {
    const { call } = await start();
    expect((await allLines(call, 'Query.books', 'arguments')).slice(0, 2)).toEqual([
      'first: Int = 10 # How many to give.',
      'order: Order = NEWEST',
    ]);
    expect(await allLines(call, 'Node')).toEqual(['id: ID!', '... on Book # A printed work.']);
    expect(await call('describe_type', { name: 'By' })).toHaveProperty(
      'structuredContent.definition',
      'input By @oneOf',
    );
    expect(await call('describe_type', { name: 'Boook' })).toMatchObject(failure('nearest are: Book'));
  });

  test('keeps to its budget whatever the descriptions hold', async () => {
    const about = JSON.stringify('"\\\u0001語'.repeat(3000));
    const args = times(40, (index) => `${about} a${index}: Int`);
    const sdl = `${about} type Query { ${about} wide(${args}): Int ${times(300, (index) => `${about} f${index}: Int`)} }`;
    const { call } = await start('SDK 2', {}, buildSchema(sdl));
    expect(await allLines(call, 'Query')).toHaveLength(301);
    expect(await allLines(call, 'Query.wide', 'arguments')).toHaveLength(40);
  });
});

test.skipIf(!corpora.includes('github'))("pages through GitHub's schema, where the corpus is present", async () => {
  const github = buildSchema(readFileSync(corpusSchema('github'), 'utf8'), { assumeValidSDL: true });
  const { call } = await start('SDK 2', {}, github);
  for (const name of ['Mutation', 'Repository']) {
    const fields = Object.keys((github.getType(name) as GraphQLObjectType).getFields());
    expect((await allLines(call, name)).map((line) => /^\w+/.exec(line)?.[0])).toEqual(fields);
  }
  const { content, structuredContent } = await call('search_schema', { query: 'close issue' });
  expect(Buffer.byteLength(content[0]?.text ?? '')).toBeLessThanOrEqual(8000);
  expect(structuredContent).toHaveProperty('matches.0', expect.stringMatching(/^Mutation.closeIssue\(/));
  expect(structuredContent).toHaveProperty('note', expect.stringContaining('offset: 20'));
  expect(await call('validate_query', { query: '{ viewer { login } }' })).toHaveProperty(
    'structuredContent.valid',
    true,
  );
});

describe('execute_graphql', () => {
  const nested = (levels: number) => `{ book { ${'sequel { '.repeat(levels - 2)} id ${'}'.repeat(levels)}`;
  const doubling = times(60, (index) => `fragment F${index} on Book { ...F${index + 1} ...F${index + 1} }`);
  const deepening = times(14, (index) => `fragment F${index} on Book { sequel { ...F${index + 1} } }`);
  const aliased = (count: number) => times(count, (index) => `a${index}: id`);

  test.each<[string, string, object?]>([
    ['Syntax Error', '{ book'],
    ['1:10: Cannot query field "titel".*"title"', '{ book { titel } }'],
    ['not executable', '{ echo } type A { a: Int }'],
    ['no operation', 'fragment F on Book { id }'],
    ['one of: A, B', 'query A { echo } query B { echo }'],
    ['one of: A', 'query A { echo }', { operationName: 'B' }],
    ['only one operation named', 'query A { echo } mutation A { addBook(title: "x") { id } }', { operationName: 'A' }],
    ['within itself', '{ book { ...F } } fragment F on Book { sequel { ...F } }'],
    ['Unknown fragment', '{ book { ...F } }'],
    ['Subscriptions cannot', 'subscription { added { id } }'],
    ['leave @defer out', '{ ... @defer { echo } }'],
    ['reserved', '{ __errors: echo }'],
    ['32000 bytes', `{ echo(text: "${'é'.repeat(16_000)}") }`],
    ['4000 tokens', `{ ${'echo '.repeat(4000)} }`],
    ['32 nested brackets', `{ echo(text: ${'['.repeat(3000)}) }`],
    ['15 levels', nested(16)],
    ['15 levels', `{ book { ...F0 } } ${deepening} fragment F14 on Book { id }`],
    ['30 aliases', `{ book { ...F sequel { ...F } } } fragment F on Book { ${aliased(16)} }`],
    ['1000 fields', `{ book { ...F0 } } ${doubling} fragment F60 on Book { id }`],
    ['100 fields named echo', `{ ${'echo '.repeat(101)} }`],
    ['"\\$n" of required type', 'query($n: Int!) { books(first: $n) { id } }'],
    ['non-integer', 'query($n: Int) { books(first: $n) { id } }', { variables: { n: 'x'.repeat(5000) } }],
    ['[Ee]xactly one', 'query($by: By) { book(by: $by) { id } }', { variables: { by: { id: '1', title: 'x' } } }],
    ['does not declare these variables: n', '{ echo }', { variables: { n: 1 } }],
    ['bytes of variables', 'query($t: String) { echo(text: $t) }', { variables: { t: 'x'.repeat(1_000_000) } }],
  ])('sends nothing, and validate_query agrees: %s (%#)', async (message, query, rest) => {
    const { api, call } = await start('SDK 2', { mutations: 'allow' });
    expect(await call('execute_graphql', { query, ...rest })).toMatchObject(failure(message));
    expect((await call('validate_query', { query, variables: {}, ...rest })).structuredContent).toEqual({
      valid: false,
      errors: expect.arrayContaining([expect.stringMatching(message)]),
    });
    expect(api.requests).toEqual([]);
  });

  test('sends what is just within the limits', async () => {
    const { call } = await start();
    for (const query of [nested(15), `{ book { ${aliased(30)} } }`, `{ ${'echo '.repeat(100)} }`]) {
      expect(await call('execute_graphql', { query })).not.toHaveProperty('isError');
    }
    const filtered = { query: 'query($f: Filter) { books(filter: $f) { id } }', variables: { f: { year: 1 } } };
    expect(await call('execute_graphql', filtered)).not.toHaveProperty('isError');
  });

  const both = 'query Read { ...Q } mutation AddBook { addBook(title: "x") { id } } fragment Q on Query { echo }';

  test.for(['deny', ['AddBook', 'Read']])('goes by the operation that runs, under mutations: %j', async (mutations) => {
    const { api, call } = await start('SDK 2', { mutations });
    for (const args of [
      { query: both, operationName: 'AddBook' },
      { query: 'mutation { addBook(title: "x") { id } }' },
    ]) {
      expect(await call('execute_graphql', args)).toMatchObject(failure('does not allow'));
    }
    await call('execute_graphql', { query: both, operationName: 'Read' });
    expect(api.requests).toMatchObject([
      {
        operationName: 'execute_graphql',
        query: 'query execute_graphql {\n  ...Q\n}\n\nfragment Q on Query {\n  echo\n}',
      },
    ]);
  });

  test.for(['allow', ['execute_graphql']])('sends a mutation under mutations: %j', async (mutations) => {
    const { api, call } = await start('SDK 1', { mutations });
    await call('execute_graphql', { query: both, operationName: 'AddBook' });
    expect(api.added).toEqual(['x']);
  });
});
