import { type ToolsFromSchemaOptions, toolsFromSchema, toolsFromUrl } from 'graphql-codegen-mcp/explore';
import { createRuntime, type Fetch } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test, vi } from 'vitest';
import { CLIENTS, connect as connectOverHttp, failure, MODERN, toolNames } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { connect, SDKS } from '../support/mcp.js';
import { librarySdl, startLibrary } from './root-library.js';

const load = (options: ToolsFromSchemaOptions = {}) => toolsFromSchema(librarySdl, { ...options, onNotice() {} });
const scalarSchemas = { Day: { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\d$' } };

describe.each(SDKS)('on a plain server of %s', (sdk) => {
  async function start(options: ToolsFromSchemaOptions = {}, mutations: string[] = []) {
    const { endpoint, requests } = await startLibrary();
    return { requests, ...(await connect(sdk, load({ scalarSchemas, ...options }), { endpoint, mutations })) };
  }

  test('lists arguments by the usual rules, and an open result', async () => {
    const { listed } = await start();
    const books = listed.find(({ name }) => name === 'Books');
    expect(books).toMatchObject({
      annotations: { readOnlyHint: true, destructiveHint: false },
      inputSchema: {
        properties: { first: { type: 'integer', description: 'How many\nDefault: 10' }, fields: expect.anything() },
        $defs: { Day: scalarSchemas.Day, Genre: { enum: ['NOVEL', 'POETRY'] } },
      },
    });
    expect(books?.inputSchema.required).toBeUndefined();
    expect(books?.outputSchema.properties).toEqual({ books: { type: 'object' } });
  });

  test('sends the paths as the selection, and the other arguments as they are', async () => {
    const { call, requests } = await start();
    const report = await call('Report', { fields: ['own'], _fields: ['id', 'metadata.source', 'results[].title'] });
    expect(report.structuredContent).toEqual({
      report: { id: 'r1', metadata: { source: 'shelf' }, results: [{ title: 'Dune' }] },
    });
    expect(requests[0]).toMatchObject({ query: expect.stringContaining('results { title }'), operationName: 'report' });
    expect(requests[0]?.variables).toEqual({ fields: ['own'] });

    // graphql-js itself misreads the absent `constructor`, so only the request tells that it passed here.
    await call('Books', { where: { not: {} } });
    expect(requests[1]?.variables).toEqual({ where: { not: {} } });
    expect((await call('Books', {})).structuredContent).toMatchObject({ books: { totalCount: 10 } });
    expect((await call('Count', {})).structuredContent).toEqual({ count: 2 });
    expect((await call('Works', { fields: ['title'] })).structuredContent).toEqual({
      works: [
        { __typename: 'Book', title: 'Dune' },
        { __typename: 'Film', title_Film: 'Alien' },
      ],
    });
  });

  test.each([
    ['Books', { fields: ['totalCont'] }, 'nearest paths are `totalCount`'],
    ['Books', { first: null }, 'expected integer, received null'],
    ['Books', { limit: 1 }, 'unknown key "limit"; valid keys are "first", "where", "fields"'],
    ['Books', { where: { not: { genre: 'ESSAY' } } }, 'expected one of "NOVEL", "POETRY"'],
    ['Books', { where: { since: 'today' } }, 'a string that matches'],
    ['Book', { by: { id: '1', isbn: '2' } }, 'exactly one of the keys id, isbn'],
    ['Book', {}, 'required, expected object'],
    ['BookMutation', { title: 'Emma' }, 'BookMutation'],
  ])('refuses %s with %j, and sends nothing', async (name, args, message) => {
    const { call, requests } = await start();
    expect(await call(name, args)).toMatchObject(failure(message));
    expect(requests).toEqual([]);
  });

  test('runs a mutation that the policy names', async () => {
    const { call } = await start({}, ['BookMutation']);
    const { structuredContent } = await call('BookMutation', { title: 'Emma', fields: ['book.title', 'errors'] });
    expect(structuredContent).toEqual({ book: { book: { title: 'Emma' }, errors: [] } });
  });

  test('reads the strict spelling', async () => {
    const { call, requests } = await start({ clientProfile: 'openai-strict' });
    const { structuredContent } = await call('Books', { first: null, where: null, fields: ['totalCount'] });
    expect(structuredContent).toEqual({ books: { totalCount: 10 } });
    expect((await call('Books', { first: 1, where: null, fields: null })).isError).toBeFalsy();
    expect(requests.map(({ variables }) => variables)).toEqual([{}, { first: 1 }]);
  });
});

describe('a result', () => {
  async function answered(name: string, fields: string[], data: string, options?: ToolsFromSchemaOptions) {
    const fetch: Fetch = async () => new Response(`{"data":${data}}`);
    const { defaultMcpHandler } = createRuntime({ endpoint: 'http://127.0.0.1/graphql', fetch });
    const [tool] = load({ ...options, include: [name] });
    return tool && defaultMcpHandler(tool)({ ...(name === 'Book' && { by: { id: '1' } }), fields });
  }

  test('is checked against what was selected', async () => {
    expect(await answered('Book', ['title'], '{"book":{"id":"1"}}')).toMatchObject(failure('book.title'));
    const film = '{"works":[{"__typename":"Film","author":{"name":"Fox"}}]}';
    expect(await answered('Works', ['Film.author.name'], film)).toMatchObject(failure('author.name'));
  });

  test('keeps the digits of a big integer, unless it is a Float', async () => {
    const data = '{"book":{"copies":9007199254740993,"rating":9007199254740993}}';
    const { structuredContent } = (await answered('Book', ['copies', 'rating'], data)) ?? {};
    expect(structuredContent).toEqual({ book: { copies: '9007199254740993', rating: 2 ** 53 } });
    const asNumber = { scalarSchemas: { Long: { type: 'number' } } };
    expect(await answered('Book', ['copies', 'rating'], data, asNumber)).toMatchObject(failure(/past 2\^53/));
  });
});

describe('under serve', () => {
  test.each(CLIENTS)('%s lists and calls tools that came from a URL', async (kind) => {
    const { endpoint, requests } = await startLibrary();
    const tools = await toolsFromUrl(endpoint, { schemaHeaders: { 'x-key': 'for-the-schema' }, onNotice() {} });
    expect(requests[0]?.headers['x-key']).toBe('for-the-schema');
    const client = await connectOverHttp(kind, (await startServer({ tools, endpoint })).url);

    expect(await toolNames(client)).toEqual(['Book', 'Books', 'Report', 'Works', 'Count', 'Relay', 'describe_fields']);
    expect(JSON.stringify(await client.listTools())).not.toContain('for-the-schema');
    const called = await client.callTool({ name: 'Book', arguments: { by: { id: 'b1' }, fields: ['author.name'] } });
    expect(called.structuredContent).toEqual({ book: { author: { name: 'Herbert' } } });
    expect(requests.at(-1)?.headers['x-key']).toBeUndefined();
  });

  async function start(serveOptions: object, options?: ToolsFromSchemaOptions, person?: () => 'accept') {
    const { endpoint } = await startLibrary();
    const { url } = await startServer({ tools: load(options), endpoint, ...serveOptions });
    return connectOverHttp(MODERN, url, { ...(person && { person }) });
  }

  test('shows a cut input through describe_input_type', async () => {
    const client = await start({}, { inputSchemaBudget: 600 });
    const books = (await client.listTools()).tools.find(({ name }) => name === 'Books');
    expect(JSON.stringify(books?.inputSchema)).not.toContain('POETRY');
    const shown = await client.callTool({ name: 'describe_input_type', arguments: { name: 'Genre' } });
    expect(JSON.stringify(shown)).toContain('POETRY');
  });

  test('is found by search', async () => {
    const client = await start({ discovery: 'search' });
    const found = await client.callTool({ name: 'search_tools', arguments: { query: 'report' } });
    expect(JSON.stringify(found.content)).toContain('Report');
  });

  test('asks for confirmation only once the paths are valid', async () => {
    const person = vi.fn(() => 'accept' as const);
    const client = await start({ mutations: 'allow', confirm: true }, {}, person);
    const add = (path: string) => client.callTool({ name: 'BookMutation', arguments: { title: 'E', fields: [path] } });
    expect(await add('bok')).toMatchObject(failure('nearest paths'));
    expect(person).not.toHaveBeenCalled();
    expect((await add('book.title')).structuredContent).toEqual({ book: { book: { title: 'E' } } });
    expect(person).toHaveBeenCalledOnce();
  });

  test('names the paths among the ways to a smaller result', async () => {
    const client = await start({ maxResultBytes: 60 });
    expect(await client.callTool({ name: 'Books' })).toMatchObject(failure(/one record.*using fields/));
  });
});
