import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { buildSchema, introspectionFromSchema } from 'graphql';
import { expect, onTestFinished, test } from 'vitest';
import { connect, failure, MODERN, toolNames } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { createProject } from '../support/project.js';
import { command, expectShortError, run, SHELF, serveOnStdio, startShelf, TOKEN, UNUSED_URL } from './command.js';

const QUERIES = ['Book', 'Books', 'Motto'];
const introspection = introspectionFromSchema(buildSchema(SHELF));
const asSavedOnWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

const project = createProject({
  'shelf.graphql': SHELF,
  'à b/shelf.graphql': asSavedOnWindows(SHELF.replace('motto: String', 'motto: String @undeclared')),
  'à b/response.json': asSavedOnWindows(JSON.stringify({ data: introspection }, null, 2)),
  'à b/bare.json': JSON.stringify(introspection),
  'scalars.json': asSavedOnWindows('{\n"Day": { "type": "string", "format": "date" }\n}'),
  'broken.graphql': 'type Query {\n  a: }',
  'operation.graphql': 'query { a }',
  'other.json': '{}',
  'wide.graphql': Buffer.from(SHELF, 'utf16le').toString(),
});
const offline = (file = 'shelf.graphql') => ['--url', UNUSED_URL, '--schema', project.path(file)];

test.each(['init', 'dev', 'serve', 'diff'])('%s has help and a version', async (name) => {
  const [help, version] = await Promise.all(['--help', '--version'].map((flag) => run('.', [name, flag])));
  expect(help).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(`^Usage: graphql-codegen-mcp ${name}`) });
  expect(version).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+$/) });
});

test('keeps the headers of introspection and of calls apart', async () => {
  const { endpoint, requests } = await startShelf();
  const client = await serveOnStdio(
    [
      ...['--url', endpoint, '--header', 'X-Tenant: a:b', '--header-env', 'Authorization=API'],
      ...['--schema-header-env', 'X-Admin=ADMIN'],
    ],
    { API: `Bearer ${TOKEN}\n`, ADMIN: `admin-${TOKEN}` },
  );
  expect(JSON.stringify(await client.listTools())).not.toContain(TOKEN);
  expect((await client.callTool({ name: 'Motto' })).structuredContent).toEqual({ motto: 'Read' });
  expect(requests.map(({ headers }) => [headers['x-admin'], headers['x-tenant'], headers.authorization])).toEqual([
    [`admin-${TOKEN}`, undefined, undefined],
    [undefined, 'a:b', `Bearer ${TOKEN}`],
  ]);
});

test.each(['shelf.graphql', 'response.json', 'bare.json'])('reads %s in place of introspection', async (file) => {
  expect(await toolNames(await serveOnStdio(offline(`à b/${file}`)))).toEqual([...QUERIES, 'describe_fields']);
});

test.each([
  ['--include book* --include motto --exclude books', ['Book', 'Motto', 'describe_fields']],
  ['--allow-mutation AddBook', [...QUERIES, 'AddBook', 'describe_fields']],
  ['--allow-all-mutations', [...QUERIES, 'AddBook', 'ClearShelf', 'describe_fields']],
  ['--explore --exclude * --allow-mutation execute_graphql', expect.arrayContaining(['execute_graphql'])],
  ['--discovery search', expect.arrayContaining(['search_tools'])],
])('lists the tools for %s', async (flags, names) => {
  expect(await toolNames(await serveOnStdio([...offline(), ...flags.split(' ')]))).toEqual(names);
});

test('checks arguments with the scalar schemas', async () => {
  const { endpoint } = await startShelf();
  const client = await serveOnStdio(['--url', endpoint, '--scalar-schemas', project.path('scalars.json')]);
  expect(await client.callTool({ name: 'Books', arguments: { since: 'May' } })).toMatchObject(failure('since'));
  expect((await client.callTool({ name: 'Books', arguments: { since: '2030-05-01' } })).isError).toBeFalsy();
});

test('explores under the same policy, and records', async () => {
  const { endpoint } = await startShelf();
  const record = project.path('recorded');
  const flags = ['--explore', '--record', record, '--allow-mutation', 'AddBook'];
  const client = await serveOnStdio(['--url', endpoint, ...flags]);
  const execute = (query: string) => client.callTool({ name: 'execute_graphql', arguments: { query } });
  expect((await execute('query Slogan { motto }')).isError).toBeFalsy();
  expect(await execute('mutation AddBook { clearShelf }')).toMatchObject({ isError: true });
  expect(readdirSync(record)).toEqual([expect.stringMatching(/^Slogan.*\.graphql$/)]);
});

test('writes only the protocol on stdout, and exits 0 when stdin ends', async () => {
  const server = execa(command, ['serve', ...offline()]);
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`);
  await once(server.stdout, 'data');
  server.stdin.end();
  const { stdout, stderr } = await server;
  expect(JSON.parse(stdout)).toMatchObject({ jsonrpc: '2.0', id: 1 });
  expect(stderr).toContain('--allow-mutation');
});

test('serves HTTP, says when its port is taken, and exits 0 on SIGTERM', async () => {
  const server = execa(command, ['serve', ...offline(), '--port', '0'], { reject: false });
  onTestFinished(() => void server.kill());
  let url = '';
  for await (const line of createInterface(server.stderr)) {
    url = /Listening on (\S+)/.exec(line)?.[1] ?? '';
    if (url) break;
  }
  server.stderr.resume();
  expect(await toolNames(await connect(MODERN, url))).toEqual([...QUERIES, 'describe_fields']);
  expectShortError(await run('.', ['serve', ...offline(), '--port', new URL(url).port]), 'is in use');
  server.kill();
  expect(await server).toMatchObject({ exitCode: 0, stdout: '' });
});

test('points to --schema when introspection is off, without the token that the API echoes', async () => {
  const { endpoint } = await startBackend(({ headers }) => ({
    errors: [{ message: `GraphQL introspection is not allowed for ${headers.authorization}` }],
  }));
  const serve = (flag: string) => run('.', ['serve', '--url', endpoint, flag, 'Authorization=API'], { API: TOKEN });
  expectShortError(await serve('--schema-header-env'), '--schema');
  expectShortError(await serve('--header-env'), 'It takes --schema-header');
});

test.concurrent.each([
  ['--url localhost:4000', 'HTTP or HTTPS'],
  [`--url http://me:${TOKEN}@127.0.0.1:1`, '--header-env'],
  ['--schema absent.graphql', 'absent.graphql cannot be read'],
  ['--schema broken.graphql', 'broken.graphql:2:6'],
  ['--schema operation.graphql', 'no Query type and no Mutation type'],
  ['--schema other.json', '__schema'],
  ['--schema wide.graphql', 'UTF-16'],
  [`--header ${TOKEN}`, 'a name and a value'],
  [`--header X-Key:${TOKEN}\n2`, 'HTTP does not allow'],
  ['--header X-Key:1 --header x-key:2', 'twice'],
  [`--header-env X-Key=${TOKEN}`, 'unset or empty'],
  [`--heder=X-Key:${TOKEN}`, "unknown option '--heder'"],
  [`--header Authorization:Bearer ${TOKEN}`, 'too many arguments'],
  ['--scalar-schemas {"Day":"z.string()"}', 'JSON Schema'],
  ['--scalar-schemas {Day}', 'not valid JSON'],
  ['--allow-mutation addBook', 'Did you mean AddBook?'],
  ['--exclude *', 'no tools'],
  ['--record out', 'needs --explore'],
  ['--port http', '0 to 65535'],
  ['--host 127.0.0.1', 'need --port'],
  ['--port 0 --host 0.0.0.0', '--allow-unauthenticated'],
])('exits 2 on %j', async (flags, text) => {
  expectShortError(await run(project.directory, ['serve', ...offline(), ...flags.split(' ')]), text);
});
