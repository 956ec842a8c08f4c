import { expect, test } from 'vitest';
import { CLIENTS, connect as connectServed, failure } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { startBackend } from '../support/backend.js';
import { generate, generateErrors, runInProject } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';

const schema = `
  type Person { name: String!  salary: Int! }
  type Ticket { id: ID!  title: String!  body: String  owner: Person! }
  type PageInfo { endCursor: String  hasNextPage: Boolean! }
  type Tickets { nodes: [Ticket!]!  pageInfo: PageInfo! }
  union Hit = Ticket | Person
  type Closed { ticket: Ticket  errors: [String!]! }
  type Query { tickets(first: Int, after: String): Tickets!  search(fields: [String!]): [Hit!]! }
  type Mutation { close(id: ID!): Closed! }
`;
const operations = `
  fragment Parts on Ticket { id heading: title body owner { name } }
  query tickets($first: Int, $after: String) {
    tickets(first: $first, after: $after) { nodes { ...Parts } pageInfo { endCursor hasNextPage } }
  }
  query search($fields: [String!]) { search(fields: $fields) { __typename ...Parts ... on Person { name } } }
  query whole @mcpTool(projection: false) { search { ...Parts } }
  mutation close($id: ID!) { close(id: $id) { ticket { ...Parts } errors } }
`;
const { tools } = await generate({ schema, operations, config: { projection: true } });
const toolNamed = (name: string) => tools.find((tool) => tool.name === name);

const ticket = { id: 't1', heading: 'Leak', body: 'x'.repeat(3000), owner: { name: 'Kit' } };
const pageInfo = { endCursor: 'c1', hasNextPage: true };
const page = { data: { tickets: { nodes: [ticket], pageInfo } } };
const fields = ['tickets.nodes.heading', 'tickets.nodes.owner.name'];
const picked = { tickets: { nodes: [{ heading: 'Leak', owner: { name: 'Kit' } }], pageInfo } };

async function start(body: object, options: object = {}, sdk: (typeof SDKS)[number] = 'SDK 2') {
  const { endpoint, requests } = await startBackend(() => body);
  return { ...(await connect(sdk, tools, { endpoint, mutations: 'allow', ...options })), requests };
}

test.each(SDKS)('on a plain %s server, it keeps the chosen fields and the cursor, and sends the same', async (sdk) => {
  const { call, requests } = await start(page, {}, sdk);
  expect((await call('Tickets', { first: 1, fields })).structuredContent).toEqual(picked);
  expect((await call('Tickets', { first: 1 })).structuredContent).toEqual(page.data);
  expect(requests[0]).toMatchObject({ query: requests[1]?.query });
  expect(requests[0]?.variables).toEqual({ first: 1 });
});

test.each(CLIENTS)('under serve, %s accepts it, and the limit binds only what is kept', async (kind) => {
  const { endpoint } = await startBackend(() => page);
  const client = await connectServed(kind, (await startServer({ tools, endpoint, maxResultBytes: 1000 })).url);
  await client.listTools();
  expect((await client.callTool({ name: 'Tickets', arguments: { fields } })).structuredContent).toEqual(picked);
  expect(await client.callTool({ name: 'Tickets' })).toMatchObject(failure(/tickets.nodes.body.*using fields/));
});

test('a path that is not selected lists the valid ones, and nothing is sent', async () => {
  const { call, requests } = await start(page);
  for (const path of ['tickets.nodes.owner.salary', 'name', '']) {
    expect(await call('Tickets', { fields: [path] })).toMatchObject(failure('tickets.nodes.owner.name'));
  }
  expect(requests).toEqual([]);
});

test("it takes the spellings of a root field's paths", async () => {
  const { call } = await start(page);
  const spelt = ['nodes[]{heading owner.*}'];
  expect((await call('Tickets', { fields: spelt })).structuredContent).toEqual(picked);
  expect((await call('Tickets', { fields: ['*'] })).structuredContent).toEqual(page.data);

  const search = await start({ data: { search: [{ __typename: 'Ticket', ...ticket }] } });
  expect((await search.call('Search', { _fields: ['[].Ticket.id'] })).structuredContent).toEqual({
    search: [{ __typename: 'Ticket', id: 't1' }],
  });
});

test('the argument outlines the result, and one tool can do without', () => {
  expect(toolNamed('Tickets')?.inputJsonSchema).toHaveProperty(
    'properties.fields.description',
    expect.stringContaining('tickets{nodes{id heading body owner{name}} pageInfo{endCursor hasNextPage}}'),
  );
  expect(toolNamed('Whole')?.inputJsonSchema.properties).toEqual({});
  expect(JSON.stringify(toolNamed('Whole')?.outputJsonSchema)).toContain('"required"');
});

test("the team's own `fields` is sent, and members keep their names", async () => {
  const search = [
    { __typename: 'Ticket', ...ticket },
    { __typename: 'Person', name: 'Kit' },
  ];
  const { call, requests } = await start({ data: { search } });
  expect((await call('Search', { fields: ['title'], _fields: ['search.id'] })).structuredContent).toEqual({
    search: [{ __typename: 'Ticket', id: 't1' }, { __typename: 'Person' }],
  });
  expect(requests[0]?.variables).toEqual({ fields: ['title'] });
});

test('partial data keeps its errors', async () => {
  const { call } = await start({ ...page, errors: [{ message: 'Slow' }] }, { partialData: true });
  expect((await call('Tickets', { fields })).structuredContent).toEqual({ ...picked, __errors: [{ message: 'Slow' }] });
});

test('a mutation is judged on its whole answer, and shortened after it is projected', async () => {
  const args = { id: 't1', fields: ['close.ticket.body'] };
  const refused = await start({ data: { close: { ticket, errors: ['Locked'] } } });
  expect(await refused.call('Close', args)).toMatchObject(failure('Locked'));
  const applied = await start({ data: { close: { ticket, errors: [] } } }, { maxResultBytes: 1000 });
  expect((await applied.call('Close', args)).structuredContent).toEqual({
    __note: expect.stringContaining('was applied'),
    close: { ticket: { body: expect.stringMatching(/^x{400,500}\W*$/) } },
  });
});

test('under openai-strict it is listed, and null means all', async () => {
  const strict = await generate({ schema, operations, config: { projection: true, clientProfile: 'openai-strict' } });
  const { endpoint } = await startBackend(() => page);
  const { call, listed } = await connect('SDK 1', strict.tools, { endpoint });
  expect(listed.find(({ name }) => name === 'Tickets')?.inputSchema.required).toEqual(['first', 'after', 'fields']);
  expect((await call('Tickets', { first: null, after: null, fields })).structuredContent).toEqual(picked);
  expect((await call('Tickets', { first: null, after: null, fields: null })).structuredContent).toEqual(page.data);
});

const withExample = (example: object, config: object = {}) => ({
  schema,
  operations,
  config: { projection: true, tools: { tickets: { examples: [example] } }, ...config },
});

test.each(['default', 'openai-strict'])('an example can pick fields, as %s takes them', async (clientProfile) => {
  const { tool } = await generate(withExample({ first: 1, fields }, { clientProfile }));
  const { endpoint } = await startBackend(() => page);
  const { listed, call } = await connect('SDK 2', [tool('Tickets')], { endpoint });
  const [, shown = ''] = String(listed[0]?.description).split('Example arguments: ');
  expect((await call('Tickets', JSON.parse(shown))).structuredContent).toEqual(picked);
});

test.each([
  [{ fields: ['tickets.nodes.headin'] }, {}, 'did you mean `heading`?'],
  [{ fields: 'tickets' }, {}, '`fields` takes a list'],
  [{ fields }, { projection: false }, 'there is no key `fields`'],
])('the example %j is refused with %j', async (example, config, help) => {
  const errors = await generateErrors(withExample(example, config));
  expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(help)]);
});

test("Python, which has no projection, leaves an example's fields out", async () => {
  const { outputs } = await runInProject(withExample({ first: 1, fields }, { emit: 'pydantic' }), 'tools.py');
  expect(outputs['tools.py']?.replaceAll('\\', '')).toContain('Example arguments: {"first":1}');
});
