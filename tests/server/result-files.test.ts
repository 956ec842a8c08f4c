import { aiSdkTools } from 'graphql-codegen-mcp/agents';
import { defineTool, type ServeOptions, serve } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/v4';
import { VIEW_DATA_KEY } from '../../npm/runtime/result/index.js';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { connect as connectOwn, SDKS } from '../support/mcp.js';
import { CLIENTS, type ClientKind, connect, failure, MODERN } from './clients.js';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const IMAGE = { type: 'image', mimeType: 'image/png', data: PNG };
const FIRST = '[attachment 1: image/png, 70 bytes]';

const { tools } = await generate({
  schema: `
    scalar Base64
    type Scan { body: String } type Note { body: String } union Item = Scan | Note
    type Member { name: String, photo: Base64, pages: [String] }
    type Query { member: Member, items: [Item!]! }`,
  operations: `
    query member { member { name photo @mcpFile(mimeType: "image/jpeg") } }
    query pages { member { pages @mcpFile(mimeType: "application/pdf") } }
    query hidden @mcpTool(view: true) { member { name photo @mcpFile(mimeType: "image/png") } other: member @private { photo @mcpFile(mimeType: "image/png") } }
    query items { items { __typename ... on Scan { body @mcpFile(mimeType: "image/png") } ... on Note { body } } }`,
  config: { scalarSchemas: { Base64: 'z.base64()' }, tools: { member: { projection: true } } },
});

async function serving(answer: object, options: Partial<ServeOptions> = {}, kind: ClientKind = MODERN) {
  const { endpoint } = await startBackend(() => answer);
  const { url, close } = await serve({ tools, endpoint, audit() {}, ...options, port: 0 });
  onTestFinished(close);
  const client = await connect(kind, url, { views: true });
  // So that it checks each result against its schema.
  await client.listTools();
  return (name: string, args = {}) => client.callTool({ name, arguments: args });
}

const member = { data: { member: { name: 'N', photo: PNG } } };

test.for(CLIENTS)('%s gets a picture, of its true type, and a reference that fits the schema', async (kind) => {
  const call = await serving(member, {}, kind);
  const structuredContent = { member: { name: 'N', photo: FIRST } };
  const text = JSON.stringify(structuredContent);
  expect(await call('Member')).toMatchObject({ structuredContent, content: [{ text }, IMAGE] });
  expect((await call('Member', { fields: ['member.name'] })).content).toHaveLength(1);
});

test.for(SDKS)('so does the client of a server of your own, on %s', async (sdk) => {
  const { endpoint } = await startBackend(() => member);
  expect((await (await connectOwn(sdk, tools, { endpoint })).call('Member', {})).content[1]).toEqual(IMAGE);
});

test('each item of a list is read as an API may spell it', async () => {
  const pages = ['+/+/\r\nQQ==\r\n', '-_-_QQ', null, '', `data:image/png;base64,${PNG}`, 'https://a.example/b.pdf'];
  const { content, structuredContent } = await (await serving({ data: { member: { pages } } }))('Pages');
  const pdf = (at: number) => ({ uri: `attachment://${at}/pages`, mimeType: 'application/pdf', blob: '+/+/QQ==' });
  expect(content.slice(1)).toEqual([
    { type: 'resource', resource: pdf(1) },
    { type: 'resource', resource: pdf(2) },
    IMAGE,
  ]);
  const references = [1, 2].map((at) => `[attachment ${at}: application/pdf, 4 bytes]`);
  expect(structuredContent).toEqual({
    __note: expect.stringContaining('`pages` has text that is not base64'),
    member: { pages: [...references, null, '', '[attachment 3: image/png, 70 bytes]', pages[5]] },
  });
});

test('files have a limit of their own', async () => {
  const pages = [3000, 3000, 3].map((size, at) => Buffer.alloc(size, at).toString('base64'));
  const call = await serving({ data: { member: { pages } } }, { maxResultBytes: 300, maxFileBytes: 5000 });
  const { content, structuredContent } = await call('Pages');
  expect(content.slice(1)).toMatchObject([{ resource: { blob: pages[0] } }, { resource: { blob: pages[2] } }]);
  expect(JSON.stringify(structuredContent)).toMatch(/not attached, since .* 5000 bytes in all/);
});

test('only the member that has the mark gives a file, and a private field gives none', async () => {
  const items = ['Note', 'Scan'].map((__typename) => ({ __typename, body: PNG }));
  const { structuredContent } = await (await serving({ data: { items } }))('Items');
  expect(structuredContent).toMatchObject({ items: [{ body: PNG }, { body: FIRST }] });
  const other = { photo: 'QQ==' };
  const { content, _meta } = await (await serving({ data: { ...member.data, other } }))('Hidden');
  expect(content.slice(1)).toEqual([IMAGE]);
  expect(Object(_meta)[VIEW_DATA_KEY].data).toEqual({ member: { name: 'N', photo: FIRST }, other });
});

test('an error, a script and an agent get no bytes, and are told so', async () => {
  const { endpoint } = await startBackend(() => member);
  const results = [
    await (await serving({ ...member, errors: [{ message: 'Broken' }] }))('Member'),
    await (await serving(member, { scripts: true }))('run_script', { code: 'return tools.Member()' }),
    await aiSdkTools({ tools, endpoint }).Member?.execute({}, { toolCallId: '1', messages: [] }),
  ];
  for (const result of results) {
    expect(JSON.stringify(result)).toContain('not attached');
    expect(JSON.stringify(result)).not.toContain(PNG);
  }
});

test('a defineTool attaches its own', async () => {
  const own = defineTool({
    name: 'Own',
    description: 'Exports',
    handler: (_, { attach }) => ({
      chart: attach({ mimeType: 'image/png', base64: PNG }),
      table: attach({ name: 'a b.csv', mimeType: 'text/csv', text: 'é,1' }),
    }),
  });
  const wrong = defineTool({
    name: 'Wrong',
    description: 'Fails',
    handler: (_, { attach }) => attach({ mimeType: 'image/png', base64: 'no base64' }),
  });
  const call = await serving({}, { tools: [own, wrong] });
  expect(await call('Own')).toMatchObject({
    structuredContent: { chart: FIRST, table: '[attachment 2: text/csv, 4 bytes]' },
    content: [{ type: 'text' }, IMAGE, { resource: { uri: 'attachment://2/a%20b.csv', text: 'é,1' } }],
  });
  expect(await call('Wrong')).toMatchObject(failure(/valid `base64`/));
});

async function returning(returned: Record<string, unknown>, more = {}, options: Partial<ServeOptions> = {}) {
  const own = defineTool({ name: 'Own', description: 'Exports', handler: () => returned, ...more });
  return (await serving({}, { tools: [own], ...options }))('Own');
}

test("a defineTool returns MCP's content, under the same limit", async () => {
  const file = { type: 'resource', resource: { uri: 'file:///a.csv', mimeType: 'text/csv', text: 'a,1' } };
  const words = { type: 'text', text: 'Here' };
  const { content, structuredContent } = await returning({ content: [IMAGE, words, file] });
  expect(content).toEqual([{ type: 'text', text: `${FIRST}\nHere\n[attachment 2: text/csv, 3 bytes]` }, IMAGE, file]);
  expect(structuredContent).toBeUndefined();
  expect(await returning({ content: [IMAGE], structuredContent: { id: 1 } })).toMatchObject({
    structuredContent: { id: 1 },
    content: [{ text: '{"id":1}' }, { text: FIRST }, IMAGE],
  });
  const large = await returning({ content: [IMAGE] }, {}, { maxFileBytes: 10 });
  expect(large.content).toEqual([{ type: 'text', text: expect.stringContaining('not attached') }]);
  expect(await returning({ content: [words, IMAGE], isError: true })).toMatchObject(failure(/^Here$/));
  expect(await returning({ content: [{ ...IMAGE, data: 'no base64' }] })).toMatchObject(failure(/valid `base64`/));
});

test.for([
  [{ content: [] }, {}],
  [{ content: [{ type: 'text', text: 'a', id: 1 }] }, {}],
  [{ type: 'doc', content: [IMAGE] }, {}],
  [{ content: [IMAGE] }, { outputSchema: { content: z.array(z.unknown()) } }],
] as const)('data that only looks like it stays data: %#', async ([data, more]) => {
  expect((await returning(data, more)).structuredContent).toEqual(data);
});
