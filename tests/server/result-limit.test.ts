import type { TypedDocument } from 'graphql-codegen-mcp/runtime';
import { defineTool, type ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { connect as connectPlain, SDKS } from '../support/mcp.js';
import { CLIENTS, type ClientKind, connect, failure, MODERN } from './clients.js';
import { startServer } from './servers.js';

const generated = await generate({
  schema: `
    type Batch { id: ID!  log: String!  rows: [String!]! }
    type Query { rows(first: Int, after: String, text: String): [String!]! }
    type Mutation { load: Batch! }
  `,
  operations: `
    query rows($howMany: Int, $after: String, $text: String) { rows(first: $howMany, after: $after, text: $text) }
    mutation load { load { id log rows } }
  `,
});
const RowsDocument = generated.exports.RowsDocument as TypedDocument<{ rows: string[] }, object>;
const rows = Array.from({ length: 20_000 }, (_, n) => `row ${n}`);
const load = { id: 'b1', log: '😀'.repeat(50_000), rows };

async function start(kind: ClientKind, body: object, options: Partial<ServeOptions> = {}) {
  const { endpoint, requests } = await startApi(replyJson(body));
  const all = { tools: generated.tools, endpoint, mutations: 'allow', ...options };
  const { url, records } = await startServer(all as ServeOptions);
  const client = await connect(kind, url);
  // From here on, the client checks results against the output schemas.
  await client.listTools();
  return { call: (name: string) => client.callTool({ name }), records, requests };
}

const applied = expect.stringMatching(/was applied: do not repeat it.*cut short/);

test.each(CLIENTS)('for %s, a query over 100 kB fails and a mutation is shortened', async (kind) => {
  const { call, records, requests } = await start(kind, { data: { rows, load } });
  expect(await call('Rows')).toMatchObject(failure(/over the limit of 100000.*using howMany, or/));

  const result = await call('Load');
  expect(result.isError).toBeUndefined();
  expect(result.structuredContent).toMatchObject({ __note: applied, load: { id: 'b1', rows: rows.slice(0, 100) } });
  expect(result.content).toEqual([{ type: 'text', text: JSON.stringify(result.structuredContent) }]);
  expect(Buffer.byteLength(JSON.stringify(result.structuredContent))).toBeLessThan(100_000);
  expect(records).toMatchObject([{ outcome: 'size' }, { outcome: 'ok', write: 'applied' }]);
  expect(requests).toHaveLength(2);
});

test('the limit counts bytes, and false turns it off', async () => {
  const data = { rows: ['яя'] };
  const bytes = Buffer.byteLength(JSON.stringify(data));
  const callWith = async (maxResultBytes: number | false, given: object = data) =>
    (await start(MODERN, { data: given }, { maxResultBytes })).call('Rows');
  expect(await callWith(bytes)).toMatchObject({ structuredContent: data });
  expect(await callWith(bytes - 1)).toMatchObject(failure(`is ${bytes} bytes`));
  expect((await callWith(false, { rows })).structuredContent).toEqual({ rows });
  await expect(callWith(0)).rejects.toThrow('`maxResultBytes` must be');
});

test('a mutation that cannot be made to fit still says that it was applied', async () => {
  const { call } = await start('SDK 1 on 2025-11-25', { data: { load } }, { maxResultBytes: 50 });
  expect(await call('Load')).toMatchObject(failure('^Load was applied: do not repeat it'));
});

test("a shortened mutation keeps the API's errors", async () => {
  const { call } = await start(MODERN, { data: { load }, errors: [{ message: 'Row 3' }] }, { partialData: true });
  expect((await call('Load')).structuredContent).toMatchObject({
    __note: expect.stringContaining('Load may have been applied'),
    __errors: [{ message: 'Row 3' }],
  });
});

test.each(CLIENTS)('for %s, it holds for what defineTool returns, and not for execute inside', async (kind) => {
  const description = 'A test';
  const text = rows.join();
  const mutating = { description, mutates: true, handler: () => ({ rows }) };
  const tools = [
    defineTool({
      name: 'Count',
      description,
      handler: async (_, { execute }) => ({ count: (await execute(RowsDocument)).rows.length }),
    }),
    defineTool({ name: 'All', description, handler: (_, { execute }) => execute(RowsDocument) }),
    defineTool({ name: 'Text', description, handler: () => text }),
    defineTool({ name: 'Throw', description, handler: () => Promise.reject(new Error(text)) }),
    defineTool({ ...mutating, name: 'Write', outputSchema: { rows: z.array(z.string()) } }),
    defineTool({ ...mutating, name: 'WriteMany', outputSchema: { rows: z.array(z.string()).min(500) } }),
    defineTool({ ...mutating, name: 'WriteText', handler: () => text }),
  ];
  const { call } = await start(kind, { data: { rows } }, { tools });
  expect(await call('Count')).toMatchObject({ structuredContent: { count: rows.length } });
  for (const name of ['All', 'Text']) expect(await call(name)).toMatchObject(failure(`${name} is \\d+ bytes, over`));
  expect(await call('Throw')).toMatchObject({ isError: true, content: [{ text: text.slice(0, 100_000) }] });
  expect((await call('Write')).structuredContent).toEqual({ __note: applied, rows: rows.slice(0, 100) });
  expect(await call('WriteMany')).toMatchObject(failure('was applied'));
  const written = await call('WriteText');
  expect([written.isError, written.content]).toMatchObject([
    undefined,
    [{ text: expect.stringMatching('was applied') }],
  ]);
});

test.each(SDKS)('on a plain %s server it is on, as under serve', async (sdk) => {
  const { endpoint } = await startApi(replyJson({ data: { rows, load } }));
  const byDefault = await connectPlain(sdk, generated.tools, { endpoint });
  expect(await byDefault.call('Rows', {})).toMatchObject(failure('over the limit of 100000'));
  const unlimited = await connectPlain(sdk, generated.tools, { endpoint, maxResultBytes: false });
  expect((await unlimited.call('Rows', {})).isError).toBeUndefined();
  const { call } = await connectPlain(sdk, generated.tools, { endpoint, mutations: 'allow', maxResultBytes: 2000 });
  expect(await call('Rows', {})).toMatchObject(failure('using howMany'));
  expect((await call('Load', {})).structuredContent).toMatchObject({ __note: applied, load: { rows: ['row 0'] } });
});
