import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { usePersistedOperations } from '@graphql-yoga/plugin-persisted-operations';
import { createRuntime, type RuntimeOptions, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { createHandler, serve } from 'graphql-codegen-mcp/server';
import { createSchema, createYoga, type Plugin } from 'graphql-yoga';
import { describe, expect, onTestFinished, test } from 'vitest';
import { VIEW_DATA_KEY } from '../../npm/runtime/result/index.js';
import { generate } from '../support/codegen.js';
import { listen } from '../support/listen.js';
import { CLIENTS, connect, failure, MODERN } from './clients.js';

const typeDefs = `
  scalar Upload
  input Message { subject: String, files: [Upload] }
  type Query { motto: String }
  type Mutation { send(cover: Upload, message: Message): [String!]! }`;
const operations = 'mutation send($cover: Upload, $message: Message) { send(cover: $cover, message: $message) }';
const config = { scalarSchemas: { Upload: 'file' } };
const { tools, tool, project } = await generate({ schema: typeDefs, operations, config });

const describeFile = async (file: File) =>
  `${file.name} ${file.type} ${Buffer.from(await file.arrayBuffer()).toString('hex')}`;
const send = (_: unknown, { cover, message }: { cover?: File; message?: { files: (File | null)[] } }) =>
  [cover, ...(message?.files ?? [])].flatMap((file) => (file ? describeFile(file) : []));
const schema = createSchema({ typeDefs, resolvers: { Mutation: { send } } });

async function startYoga(plugins: Plugin[] = []) {
  const requests: Headers[] = [];
  const record: Plugin = { onRequest: ({ request }) => void requests.push(request.headers) };
  const yoga = createYoga({ schema, logging: false, plugins: [record, ...plugins] });
  return { endpoint: `${await listen(yoga)}/graphql`, requests };
}

const csv = { name: 'é.csv', mimeType: 'text/csv', text: 'é\r\n' };
const binary = { name: 'b.bin', mimeType: 'application/octet-stream', base64: 'AP+A' };
const args = { cover: csv, message: { subject: 'S', files: [null, binary, { ...csv, text: '' }] } };
const received = ['é.csv text/csv c3a90d0a', 'b.bin application/octet-stream 00ff80', 'é.csv text/csv '];
const call = (options: RuntimeOptions, given: object) =>
  createRuntime({ ...options, mutations: 'allow' }).callTool(tool('Send'), given, {});

test.for([{ httpClient: 'pool' }, { httpClient: 'fetch' }, { fetch }] as const)(
  'Yoga gets files from a list and an input object, with %o',
  async (client) => {
    const { endpoint, requests } = await startYoga();
    const options = { endpoint, headers: { 'content-type': 'application/json' }, ...client };
    expect((await call(options, args)).structuredContent).toEqual({ send: received });
    await call(options, { cover: null });
    const names = ['apollo-require-preflight', 'x-graphql-yoga-csrf', 'content-type'];
    expect(requests.map((headers) => names.map((name) => headers.get(name)))).toEqual([
      ['true', 'true', expect.stringMatching(/^multipart/)],
      [null, null, 'application/json'],
    ]);
  },
);

test('a client may send a file as JSON text', async () => {
  expect((await call({ schema }, { cover: JSON.stringify(csv) })).structuredContent).toEqual({ send: [received[0]] });
});

test('so does a persisted document, a schema in this process, and `execute`', async () => {
  const document = tool('Send').document as TypedDocument<object, object>;
  const plugin = usePersistedOperations({ getPersistedOperation: () => String(document) });
  const { endpoint } = await startYoga([plugin]);
  expect((await call({ endpoint, persistedDocuments: 'apq' }, args)).structuredContent).toEqual({ send: received });
  expect((await call({ schema }, args)).structuredContent).toEqual({ send: received });
  expect(await createRuntime({ schema, mutations: 'allow' }).execute(document, args)).toEqual({ send: received });
});

test("a name stays inside its part's header", async () => {
  const name = 'a"; name="map\r\nX-Other: y\r\n\r\n\\';
  const { structuredContent } = await call({ endpoint: (await startYoga()).endpoint }, { cover: { ...csv, name } });
  const [described] = (structuredContent as { send: [string] }).send;
  expect(decodeURIComponent(described)).toBe(`${name} text/csv c3a90d0a`);
});

test.for([
  [{ ...csv, mimeType: 'text/csv\r\nX: y' }, /cover\.mimeType: expected a MIME type/],
  [{ ...csv, name: '' }, /cover\.name: expected 1 to 255/],
  [{ ...csv, text: 7 }, /cover\.text: expected string/],
  [{ ...binary, base64: 'plain text' }, /cover\.base64: expected base64/],
  [{ ...csv, ...binary }, /cover: expected a file/],
  ['a.csv', /cover: expected a file/],
  [{ path: project.path('schema.graphql') }, /reads no file by its path/],
  [{ ...csv, text: 'eight by' }, /message\.files\.0: a call's files may have 10 bytes in all/],
] as const)('%j is refused', async ([cover, reason]) => {
  const { endpoint, requests } = await startYoga();
  const result = await call({ endpoint, maxFileBytes: 10 }, { cover, message: { files: [binary] } });
  expect(result).toMatchObject(failure(reason));
  expect(requests).toEqual([]);
});

test.for(CLIENTS)('under %s, the person and the audit record get a name and a size, and no content', async (kind) => {
  const seen: unknown[] = [];
  const { url, close } = await serve({
    tools,
    schema,
    port: 0,
    mutations: 'allow',
    confirm: true,
    auditArguments: ({ args }) => args,
    audit: (record) => void seen.push(record.arguments),
  });
  onTestFinished(close);
  function person(message: string) {
    seen.push(JSON.parse(message.slice(message.indexOf('{'))));
    return 'accept' as const;
  }
  const result = await (await connect(kind, url, { person })).callTool({ name: 'Send', arguments: { cover: csv } });
  expect(result.structuredContent).toEqual({ send: [received[0]] });
  const sha256 = createHash('sha256').update(csv.text).digest('hex');
  const shown = { cover: { name: 'é.csv', mimeType: 'text/csv', bytes: 4, sha256 } };
  expect(seen).toEqual([shown, shown]);
});

test('an approval in a view shows the same, and sends the file', async () => {
  const { url, close } = await serve({ tools, schema, port: 0, mutations: 'allow', confirm: true, audit() {} });
  onTestFinished(close);
  const client = await connect(MODERN, url, { views: true });
  const { _meta } = await client.callTool({ name: 'Send', arguments: { cover: binary } });
  const { message: _, ...approval } = Object(_meta)[VIEW_DATA_KEY].approval;
  expect(approval.arguments).toEqual({
    cover: { name: 'b.bin', mimeType: binary.mimeType, bytes: 3, sha256: expect.any(String) },
  });
  const answer = (ticket: string) =>
    client.callTool({ name: 'answer_approval', arguments: { ...approval, ticket, approve: true } });
  expect(await answer(approval.ticket.replace(binary.base64, 'AAAA'))).toMatchObject({ isError: true });
  expect((await answer(approval.ticket)).structuredContent).toEqual({ send: [received[1]] });
});

describe('a file by its path', () => {
  project.write({ 'out/a.txt': 'A', 'out/big.txt': 'eleven byte', 'out/sub/b': 'B', 'outer/secret.txt': 'S' });
  project.write({ 'out/.env': 'S', 'out/.git/config': 'S' });
  symlinkSync(project.path('out/.env'), project.path('out/env.txt'));
  symlinkSync(project.path('out/a.txt'), project.path('out/inner.txt'));
  symlinkSync(project.path('outer/secret.txt'), project.path('out/link.txt'));
  symlinkSync(project.path('outer'), project.path('out/door'));
  execFileSync('mkfifo', [project.path('out/pipe')]);

  async function start(server: object, person?: () => 'accept') {
    const { endpoint, requests } = await startYoga();
    const options = { endpoint, mutations: 'allow', uploadFolders: ['out'], maxFileBytes: 10, ...server };
    project.write({
      'mcp.yml': JSON.stringify({ schema: 'schema.graphql', documents: 'operations.graphql', config, server: options }),
    });
    const command = { script: 'dist/cli/index.js', args: ['start', project.path('mcp.yml')] };
    const client = await connect(MODERN, command, person && { person });
    return { requests, upload: (path: string) => client.callTool({ name: 'Send', arguments: { cover: { path } } }) };
  }

  test('is read only inside the listed folders, and every other path gets the same error', async () => {
    const { upload, requests } = await start({});
    const outside = [
      '../outer/secret.txt',
      '../outer/none',
      project.path('outer/secret.txt'),
      'link.txt',
      'door/secret.txt',
      '.env',
      '.git/config',
      'env.txt',
    ];
    const errors = await Promise.all([...outside, 'door/none', 'none', 'sub', 'pipe', '', 'a\0'].map(upload));
    expect(errors[0]).toMatchObject(failure(/expected the path of a regular file/));
    expect(new Set(errors.map(({ content }) => JSON.stringify(content))).size).toBe(1);
    expect(await upload('big.txt')).toMatchObject(failure(/10 bytes in all/));
    expect(requests).toEqual([]);

    const results = await Promise.all([project.path('out/a.txt'), 'inner.txt', 'sub/b'].map(upload));
    expect(results.map(({ structuredContent }) => structuredContent)).toEqual(
      ['a.txt text/plain 41', 'inner.txt text/plain 41', 'b application/octet-stream 42'].map((it) => ({ send: [it] })),
    );
  });

  test('is not sent if it changes after the question', async () => {
    project.write({ 'out/c.txt': '1' });
    const { upload, requests } = await start({ confirm: true }, () => {
      project.write({ 'out/c.txt': '2' });
      return 'accept';
    });
    expect(await upload('c.txt')).toMatchObject({ isError: true });
    expect(requests).toEqual([]);
    expect((await upload('c.txt')).structuredContent).toEqual({ send: ['c.txt text/plain 32'] });
  });

  test('needs stdio, and folders that exist', async () => {
    const options = { tools, schema, uploadFolders: [project.path('out')] };
    await expect(serve({ ...options, port: 0 })).rejects.toThrow(/`uploadFolders` is for stdio alone/);
    expect(() => createHandler(options)).toThrow(/`uploadFolders` is for stdio alone/);
    await expect(serve({ ...options, uploadFolders: [project.path('none')] })).rejects.toThrow(/is no folder/);
  });
});
