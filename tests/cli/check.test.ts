// `check`, and the refreshing of a saved schema that it shares with `init --add`.
import { buildSchema, graphql, introspectionFromSchema } from 'graphql';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { refreshSchema } from '../../npm/cli/saved-schema/index.js';
import { startBackend } from '../support/backend.js';
import { createProject, type Files } from '../support/project.js';
import { expectShortError, run, TOKEN } from './command.js';

const SCHEMA = `type Order { id: ID!, cents: Int! }
type Query { order(id: ID!): Order, motto: String }
type Mutation { refund(id: ID!): Order }
`;
const CHANGED = SCHEMA.replace('cents', 'amount');
const SOURCES = { schema: 'schema.graphql', documents: 'operations/*.graphql' };

function startApi(sdl: string) {
  const schema = buildSchema(sdl);
  return startBackend(({ query }) => graphql({ schema, source: query }));
}

const projectWith = (files: Files) =>
  createProject({
    'schema.graphql': SCHEMA,
    'operations/order.graphql': 'query order($id: ID!) { order(id: $id) { id cents } }',
    'operations/motto.graphql': 'query motto { motto }',
    'operations/refund.graphql': 'mutation refund($id: ID!) { refund(id: $id) { cents } }',
    ...files,
  });
const serverWith = (server: object, files: Files = {}) =>
  projectWith({ 'mcp.yml': stringify({ ...SOURCES, server }), ...files });

test('it names what fails, what is deprecated and what is gone, but no denied tool and no secret', async () => {
  const api = await startApi(CHANGED.replace('motto: String', `motto: String @deprecated(reason: "Ask\\n${TOKEN}")`));
  const { directory } = serverWith(
    { endpoint: api.endpoint, headers: { 'x-api-key': TOKEN }, prompts: 'prompts' },
    { 'prompts/look.md': '---\ndescription: Looks\n---\nCall `Order`, and then the `OrderNotes` tool.\n' },
  );
  const { exitCode, stdout, stderr } = await run(directory, ['check', '--schema-header', 'X-Role: admin']);
  expect(exitCode, stderr).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "Deprecated:
      The field Query.motto is deprecated. Ask [redacted]
        Motto

    Would fail:
      Order
        Cannot query field "cents" on type "Order".
      prompts/look.md:4
        It names the tool OrderNotes, which the server does not have.

    Checked 2 tools: 1 would fail, 1 with something deprecated."
  `);
  expect(api.requests.map(({ headers }) => [headers['x-api-key'], headers['x-role']])).toEqual([[TOKEN, 'admin']]);
});

test('each group is asked with its own headers, and one that does not answer hides nothing of the others', async () => {
  const [sound, changed] = [await startApi(SCHEMA), await startApi(CHANGED)];
  const closed = await startBackend(() => ({ errors: [{ message: `Introspection is disabled for ${TOKEN}` }] }));
  const generates = { 'tools.json': { plugins: ['graphql-codegen-mcp'], config: { emit: 'manifest' } } };
  const groups = [
    { prefix: 'a_', endpoint: closed.endpoint, headers: { authorization: TOKEN }, ...SOURCES },
    { prefix: 'b_', endpoint: sound.endpoint, ...SOURCES },
    { prefix: 'c_', endpoint: changed.endpoint, manifest: 'tools.json', mutations: ['Refund'] },
  ];
  const { directory } = projectWith({
    'codegen.yml': stringify({ ...SOURCES, generates }),
    'mcp.yml': stringify({ server: { groups } }),
  });
  await run(directory, ['generate']);
  const [all, one, unanswered, unaimed, ofCodegen] = await Promise.all(
    [
      [],
      ['--group', 'b_'],
      ['--group', '1'],
      ['--schema-header', 'a: b'],
      ['--config', 'codegen.yml', '--url', changed.endpoint],
    ].map((flags) => run(directory, ['check', ...flags])),
  );
  expect(all).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Group a_: Introspection is off') });
  expect(all?.stdout.match(/(?<=^ {2})\S.*/gm)).toEqual(['c_Order', 'c_Refund']);
  expect(one).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Checked 2 tools: 0 would fail') });
  expectShortError(unanswered as never, 'Introspection is off');
  expectShortError(unaimed as never, '--group');
  expect(ofCodegen).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('Checked 3 tools: 2 would fail') });
  expect([...sound.requests, ...changed.requests].filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('it needs no variable of an option that it does not read, and finds a set whose tool is gone', async () => {
  const { endpoint } = await startApi(SCHEMA);
  const groups = [
    { ...SOURCES, endpoint: `\${API_URL}`, timeoutMs: `\${WAIT}`, config: { tools: { motto: { scopes: ['read'] } } } },
  ];
  const auth = { apiKeys: [{ key: `\${KEY}`, sub: 'ci' }] };
  const { directory } = projectWith({
    'mcp.yml': stringify({ server: { toolSets: { few: ['Moto'] }, groups, port: `\${NO_PORT}`, auth } }),
  });
  const [unset, set] = await Promise.all([run(directory, ['check']), run(directory, ['check'], { API_URL: endpoint })]);
  expect(unset.stderr).toMatch(/^error: \S+ The environment variable API_URL is not set\.$/);
  expect(set).toMatchObject({ exitCode: 2, stdout: expect.stringContaining('Checked 2 tools') });
  expect(set.stderr).toMatch(/mcp\.yml:4:9: .* The nearest is Motto\./);
});

test('--update brings what an operation needs, and a failure stays one after it', async () => {
  const { endpoint } = await startApi(CHANGED);
  const project = serverWith({ endpoint });
  expect(await run(project.directory, ['check', '--update'])).toMatchObject({ exitCode: 1 });
  expect(project.read('schema.graphql')).toContain('amount');
  expect(await run(project.directory, ['check'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('order.graphql:1'),
  });

  project.write({
    'schema.graphql': SCHEMA,
    'operations/order.graphql': 'query order { order(id: 1) { amount } }',
    'operations/refund.graphql': '',
  });
  expectShortError(await run(project.directory, ['check']), 'amount');
  expect(await run(project.directory, ['check', '--update'])).toMatchObject({ exitCode: 0 });
});

test('`init --add URL` adds to a project that has only mcp.yml, and refreshes its schema', async () => {
  const { endpoint } = await startApi(SCHEMA.replace('motto', 'slogan: String, motto'));
  const project = serverWith({ endpoint: `\${API_URL}` });
  const { stdout, stderr } = await run(project.directory, ['init', endpoint, '--add', '--include', 'slogan']);
  expect(stdout, stderr).toContain('Wrote operations/Slogan.graphql\nUpdated schema.graphql');
  expect((await run(project.directory, ['check'], { API_URL: endpoint })).stdout).toContain('Checked 3 tools: 0');
});

async function refresh(files: Files, live = CHANGED) {
  const project = createProject(files);
  const result = await refreshSchema({ cwd: project.directory, schema: { 'schema.*': {} } }, buildSchema(live));
  return { ...result, files: Object.fromEntries(Object.keys(files).map((file) => [file, project.read(file)])) };
}

test.each<[string, Files]>([
  ['@requiresScopes', { 'schema.graphql': SCHEMA.replace('Int!', 'Int! @requiresScopes(scopes: [["a"]])') }],
  ['@inaccessible', { 'schema.graphql': `${SCHEMA} extend type Order @inaccessible` }],
  ['the definition of @client', { 'schema.graphql': `${SCHEMA} directive @client on FIELD` }],
  ['comments', { 'schema.graphql': `${SCHEMA} # Ours` }],
  ['operations', { 'schema.graphql': `${SCHEMA} query mine { motto }` }],
  ['@oneOf', { 'schema.graphql': `${SCHEMA} input Pick @oneOf { id: ID }` }],
  ['2 files', { 'schema.graphql': SCHEMA, 'schema.more.graphql': 'extend type Order { note: String }' }],
])('a saved schema is left for its %s', async (reason, files) => {
  expect(await refresh(files, `${CHANGED} input Pick { id: ID }`)).toEqual({
    outcome: 'left',
    message: expect.stringContaining(reason),
    files,
  });
});

test("an object as a custom scalar's default hides no change", async () => {
  const json = 'scalar Json input In { a: Json = { b: 1 } }';
  const { outcome, files } = await refresh({ 'schema.graphql': SCHEMA + json }, CHANGED + json);
  expect([outcome, files['schema.graphql']]).toEqual(['written', expect.stringMatching(/amount.*Json = \{b: 1\}/s)]);
  expect(await refresh(files as Files, CHANGED + json)).toMatchObject({ outcome: 'current' });
});

test('a saved schema keeps its form, and is not touched while it is current', async () => {
  const crlf = await refresh({ 'schema.graphql': `\uFEFF# Generated\n\n${SCHEMA}`.replaceAll('\n', '\r\n') });
  expect(crlf.files['schema.graphql']).toMatch(/^# Generated\r\n\r\ntype Order \{\r\n {2}id: ID!\r\n {2}amount/);

  const json = await refresh({ 'schema.json': JSON.stringify({ data: introspectionFromSchema(buildSchema(SCHEMA)) }) });
  expect(JSON.parse(json.files['schema.json'] as string)).toEqual({
    data: introspectionFromSchema(buildSchema(CHANGED)),
  });

  const described = `"The shop." schema { query: Query, mutation: Mutation } ${SCHEMA}`;
  expect((await refresh({ 'schema.graphql': described })).files['schema.graphql']).toMatch(/The shop.*amount/s);

  const files = { 'schema.graphql': `${described} extend type Order { cost: Int @inaccessible }` };
  expect(await refresh(files, SCHEMA)).toMatchObject({ outcome: 'current', files });
});
