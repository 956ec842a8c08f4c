// What the manual shows of results, errors and files, against the real ones.
import { readdirSync } from 'node:fs';
import { buildSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { type AuditRecord, type CallableTool, createRuntime, type RuntimeOptions } from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { startServer } from '../../auth/support.js';
import { connect, MODERN } from '../../server/clients.js';
import { startBackend } from '../../support/backend.js';
import { generate, runInProject } from '../../support/codegen.js';
import { createProject } from '../../support/project.js';
import type { Snippet } from '../../support/snippets.js';
import { schema } from '../api.js';
import { cover } from '../coverage.js';

function shows(page: string, part: string, check: (shown: Snippet) => Promise<void>): void {
  const shown = cover(page, part);
  test(`the output at ${shown.place} is real`, () => check(shown));
}

const unwrapped = ({ text }: Snippet) => text.trim().replaceAll('\n', ' ');

async function toolOf(sdl: string, operations: string, config = {}) {
  const { tools } = await generate({ schema: sdl, operations, config });
  return tools[0] as (typeof tools)[number];
}

/** Calls a tool of an API that gives this answer. */
async function call(
  tool: CallableTool,
  args: object,
  answer: object,
  options: Partial<RuntimeOptions> = {},
  context = {},
) {
  const { endpoint } = await startBackend(() => answer);
  return createRuntime({ endpoint, ...options }).callTool(tool, args, context);
}

/** Data that is as large as the manual says, with the rest of its bytes in the last text of a list. */
function padded(dataWith: (texts: string[]) => object): object {
  const texts = Array.from({ length: 400 }, () => 'row');
  const missing = 412_907 - JSON.stringify(dataWith([...texts, ''])).length;
  return dataWith([...texts, 'x'.repeat(missing)]);
}

/** Fields enough to take an input type over the least budget. */
const MANY_FIELDS = Array.from({ length: 40 }, (_, index) => `field${index}: Int`).join(' ');
const limit = { maxResultBytes: 100_000 };

shows('docs/large-apis.md', '"signature"', async ({ text }) => {
  const tool = await toolOf(
    'input TagInput { value: String!  color: String } type Query { a: Int } type Mutation { tag(input: TagInput!): ID }',
    '"Makes a tag" mutation createTag($input: TagInput!) { tag(input: $input) }',
  );
  const { endpoint } = await startBackend(() => ({}));
  const client = await connect(
    MODERN,
    await startServer({ tools: [tool], endpoint, mutations: 'allow', discovery: 'search' }),
  );
  const result = await client.callTool({ name: 'search_tools', arguments: { query: 'create tag' } });
  expect(result.structuredContent).toEqual(JSON.parse(text));
});

shows('docs/large-apis.md', 'users_bool_exp', async ({ text }) => {
  const tool = await toolOf(
    `input users_bool_exp { ${MANY_FIELDS} } type Query { users(where: users_bool_exp!, limit: Int!): Int }`,
    'query users($where: users_bool_exp!, $limit: Int!) { users(where: $where, limit: $limit) }',
    { inputSchemaBudget: 512 },
  );
  expect(JSON.stringify(tool.inputJsonSchema)).toContain(JSON.stringify(JSON.parse(text)));
});

shows('docs/large-apis.md', '"definitions"', async ({ text }) => {
  const tool = await toolOf(
    `input PriceRange { ${MANY_FIELDS} } input ProductFilter { price: PriceRange! }
     type Query { products(filter: ProductFilter): Int }`,
    'query products($filter: ProductFilter) { products(filter: $filter) }',
    { inputSchemaBudget: 512 },
  );
  const { endpoint } = await startBackend(() => ({}));
  const client = await connect(MODERN, await startServer({ tools: [tool], endpoint }));
  const result = await client.callTool({ name: 'describe_input_type', arguments: { name: 'ProductFilter' } });
  expect(result.structuredContent).toEqual(JSON.parse(text));
});

shows('docs/safe-writes.md', 'Before it failed', async ({ text }) => {
  const { document } = await toolOf(
    'type Query { a: Int } type Mutation { a: Int }',
    'mutation createAppointment { a }',
  );
  const bookVisit = defineTool({
    name: 'BookVisit',
    description: 'Books, then fails',
    mutates: true,
    async handler(_args, { execute }) {
      await execute(document, {} as never);
      throw new Error('The mail server is down');
    },
  });
  const { endpoint } = await startBackend(() => ({ data: { a: 1 } }));
  const client = await connect(MODERN, await startServer({ tools: [bookVisit], endpoint, mutations: 'allow' }));
  expect((await client.callTool({ name: 'BookVisit' })).content).toEqual([{ type: 'text', text: text.trim() }]);
});

shows('docs/first-tool.md', 'titel', async ({ text }) => {
  const { error } = await runInProject({
    schema: 'type Book { title: String } type Query { books: [Book] }',
    operations: { 'books.graphql': 'query books {\n  books { titel }\n}' },
    config: { skipDocumentsValidation: true },
  });
  expect(error?.message).toContain(text.trim());
});

shows('docs/explore.md', 'titel', async (shown) => {
  const [search] = toolsFromSchema(`
    type Milestone { title: String }
    type Issue { title: String milestone: Milestone }
    type User { login: String }
    union Found = Issue | User
    type FoundConnection { nodes: [Found] }
    type Query { search: FoundConnection }`);
  const { content } = await call(search as CallableTool, { fields: ['nodes[].Issue.titel'] }, {});
  expect(content[0]?.text.split('\n').at(-1)).toBe(`- fields.0: ${unwrapped(shown)}`);
});

shows('docs/large-apis.md', 'made smaller', async (shown) => {
  const tool = await toolOf(
    'type Query { issues(after: String, first: Int): [String!]! }',
    'query issues($after: String, $first: Int) { issues(after: $after, first: $first) }',
  );
  const { endpoint } = await startBackend(({ variables }) => ({
    data: { issues: Array(variables?.first).fill('x'.repeat(10_000)) },
  }));
  const { structuredContent } = await createRuntime({ endpoint }).callTool(tool, { first: 50 }, {});
  expect(structuredContent?.__note).toBe(unwrapped(shown));
});

shows('docs/large-apis.md', 'The result of Issues', async (shown) => {
  const tool = await toolOf(
    'type Query { issues(after: String, first: Int): [String!]! }',
    'query issues($after: String, $first: Int) { issues(after: $after, first: $first) }',
  );
  const { content } = await call(tool, {}, { data: padded((issues) => ({ issues })) }, limit);
  expect(content[0]?.text).toBe(unwrapped(shown));
});

shows('docs/safe-writes.md', 'Import was applied', async ({ text }) => {
  const tool = await toolOf(
    'type Batch { id: ID! rows: [String!]! } type Query { a: Int } type Mutation { import: Batch! }',
    'mutation import { import { id rows } }',
  );
  const data = padded((rows) => ({ import: { id: 'b1', rows } }));
  const { structuredContent } = await call(tool, {}, { data }, { ...limit, mutations: 'allow' });
  expect(structuredContent).toEqual(JSON.parse(text.replace('["…"]', JSON.stringify(Array(100).fill('row')))));
});

shows('docs/runtime.md', 'Not yours', async ({ text }) => {
  const tool = await toolOf('type Query { a: Int b: Int }', 'query both { a b }');
  const errors = [{ message: 'Not yours', path: ['b'], extensions: { code: 'FORBIDDEN', stack: 'left out' } }];
  const { structuredContent } = await call(tool, {}, { data: { a: 1, b: null }, errors }, { partialData: true });
  expect(structuredContent).toEqual(JSON.parse(text));
});

shows('docs/production.md', '"durationMs"', async ({ text }) => {
  const shown = JSON.parse(text);
  const records: AuditRecord[] = [];
  const tool = await toolOf('type Query { a: Int }', 'query searchPerson { a }');
  const context = {
    caller: { claims: { iss: 'https://id.example', sub: 'ann' }, clientId: 'desktop' },
    meta: { traceparent: `00-${shown.traceId}-b7ad6b7169203331-01` },
  };
  await call(tool, {}, { data: { a: 1 } }, { audit: (record) => void records.push(record) }, context);
  expect(Object.keys(records[0] ?? {})).toEqual(Object.keys(shown));
  expect(records).toEqual([{ ...shown, time: expect.any(String), durationMs: expect.any(Number) }]);
});

shows('docs/explore.md', '# recorded/', async ({ text, file }) => {
  const project = createProject();
  const execute = explorerTools(buildSchema(schema), { record: project.path('recorded') }).at(-1) as CallableTool;
  const query = `
    query openIssues($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ...counts } }
    fragment counts on Repository { openIssueCount }`;
  await call(execute, { query, variables: { owner: 'a', name: 'b' } }, { data: { repository: { openIssueCount: 1 } } });
  const [saved] = readdirSync(project.path('recorded')).map((name) => `recorded/${name}`);
  expect(saved).toBe(file);
  expect(`# ${saved}\n${project.read(saved as string)}`).toBe(text);
});

const placing = () =>
  toolOf(
    `type Order { id: ID! } type UserError { message: String!, code: String } type Query { order: Order }
     type Payload { order: Order, userErrors: [UserError!]! } type Mutation { placeOrder: Payload }`,
    'mutation placeOrder { placeOrder { order { id } } }',
  );

shows('docs/safe-writes.md', 'was refused by', async ({ text }) => {
  const payload = { order: { id: 'o7' }, _mcp_userErrors: [{ message: 'Sold out', code: 'STOCK' }] };
  const { content } = await call(await placing(), {}, { data: { placeOrder: payload } }, { mutations: 'allow' });
  expect(content[0]?.text).toBe(text.trim());
});

shows('docs/safe-writes.md', 'does not confirm', async ({ text }) => {
  const tool = await toolOf(
    'type Ticket { id: ID! } type Query { a: Int } type Payload { ticket: Ticket } type Mutation { updateTicket: Payload }',
    'mutation update { updateTicket { ticket { id } } }',
  );
  const { structuredContent } = await call(
    tool,
    {},
    { data: { updateTicket: { ticket: null } } },
    { mutations: 'allow' },
  );
  expect(structuredContent).toEqual(JSON.parse(text));
});

shows('docs/safe-writes.md', '_mcp_userErrors', async (shown) => {
  expect(String((await placing()).document).replace(/\s+/g, ' ')).toBe(unwrapped(shown));
});
