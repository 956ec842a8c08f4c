// `generate`, beside the real codegen command on the same project.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, graphql, introspectionFromSchema } from 'graphql';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { corpus } from '../../scripts/support/paths.js';
import { startBackend } from '../support/backend.js';
import { runCodegenCli } from '../support/cli.js';
import { affordableCorpora, corpusSchema } from '../support/corpus.js';
import { createProject, type Files } from '../support/project.js';
import { expectShortError, run, TOKEN } from './command.js';

const PLUGIN = 'graphql-codegen-mcp';

const SCHEMA = `
  enum Size { S10 s2 S2 S02 S1a _S L }
  input Pick @oneOf { name: String, id: ID }
  input Filter { size: Size = S2, a10: Int, a9: Int, B: Int, old: Int @deprecated, pick: Pick }
  scalar Day @specifiedBy(url: "https://example.com/day")
  interface Named { name: String }
  type Shirt implements Named { name: String, id: ID!, made: Day }
  type Hat implements Named { name: String }
  type Problem { message: String, code: Int, field: String }
  type Saved { shirt: Shirt, userErrors: [Problem!]! }
  type Query { find(filter: Filter, first: Int = 5): [Named!]! }
  type Mutation { save(size: Size!): Saved }`;

const OPERATIONS = {
  'operations/find.graphql': '# Finds clothes\nquery find($filter: Filter) { find(filter: $filter) { name ...Shirt } }',
  'operations/deep/save.gql': 'mutation save($size: Size!) { save(size: $size) { shirt { ...Shirt } } }',
  'operations/shirt.graphql': '\uFEFFfragment Shirt on Shirt {\r\n  id made\r\n}\r\n',
  'operations/later.graphql': '# Nothing yet',
  'operations/notes.md': 'query no { no }',
};

const output = (emit: string, more = {}) => ({ plugins: [PLUGIN], config: { emit }, ...more });
const CONFIG = {
  schema: 'schema.graphql',
  documents: 'operations/**/*',
  generates: { 'tools.ts': { plugins: [PLUGIN] } },
};

const projectWith = (config: object, files: Files = {}) =>
  createProject({
    'schema.graphql': SCHEMA,
    ...OPERATIONS,
    'codegen.yml': stringify({ ...CONFIG, ...config }),
    ...files,
  });

async function expectHostsBytes(config: { generates: object } & Record<string, unknown>, files?: Files) {
  const project = projectWith(config, files);
  const written = () => Object.keys(config.generates).map((file) => [file, project.read(file)]);
  const host = await runCodegenCli(project);
  expect(host.status, host.stdout + host.stderr).toBe(0);
  const hosts = written();
  for (const [file] of hosts) rmSync(project.path(file as string));
  expect(await run(project.directory, ['generate'])).toMatchObject({ exitCode: 0 });
  expect(written()).toEqual(hosts);
}

const PIECES = {
  'pieces/a.graphql':
    'extend type Query { more: Int } extend enum Size { XL A } extend input Filter { zed: Int, c: Int }',
  'pieces/b.graphqls': SCHEMA.replace('type Query', 'schema { query: Query } type Query'),
  'pieces/c.graphql':
    '"A shirt." type Shirt { id: ID!, price: Int } extend type Problem { cause: String } query q { more }',
};

test("it writes the host's bytes, of each kind of output and of source", async () => {
  const schema = buildSchema(SCHEMA);
  const api = await startBackend(({ query }) => graphql({ schema, source: query }));
  const whole = { oneOf: true, specifiedByUrl: true, inputValueDeprecation: true, headers: { 'x-key': TOKEN } };
  const fromFile = { schema: 'schema.graphql' };
  const generates = {
    'out/tools.ts': { ...fromFile, plugins: [{ [PLUGIN]: { projection: true } }] },
    ...Object.fromEntries(
      ['manifest', 'contract', 'report', 'pydantic'].map((emit) => [`out/${emit}.txt`, output(emit, fromFile)]),
    ),
    'pieces.json': output('contract', { schema: 'pieces/*' }),
    'json.json': output('contract', { schema: 'schema.json' }),
    'url.json': output('contract', { schema: api.endpoint }),
    'whole-url.json': output('contract', { schema: [{ [api.endpoint]: whole }] }),
    'extended-url.json': output('contract', { schema: [api.endpoint, 'pieces/a.graphql'] }),
    'less.json': output('contract', { ...fromFile, documents: '!operations/deep/**', externalDocuments: 'app/*' }),
  };
  await expectHostsBytes(
    { schema: [], config: { describeOutput: true }, generates },
    {
      ...PIECES,
      'schema.json': JSON.stringify(introspectionFromSchema(schema)),
      'app/a.graphql': 'query app { find { name } }',
    },
  );
  expect(api.requests.filter(({ headers }) => headers['x-key'] === TOKEN)).toHaveLength(2);
});

test('`sort: false` keeps the order of the file, as under the host', () =>
  expectHostsBytes({ ...CONFIG, config: { sort: false } }));

test.for(affordableCorpora)("it writes the host's bytes for %s", (name) =>
  expectHostsBytes({
    ...CONFIG,
    schema: corpusSchema(name),
    documents: join(corpus, name, 'operations/*'),
    config: { skipDocumentsValidation: { ignoreRules: ['OverlappingFieldsCanBeMergedRule'] } },
  }),
);

test('--check writes nothing, and fails while an output is out of date', async () => {
  const project = projectWith({
    generates: { 'tools.ts': { plugins: [PLUGIN] }, 'types.ts': { plugins: ['typescript'] } },
  });
  const check = () => run(project.directory, ['generate', '--check']);
  expect(await check()).toMatchObject({ exitCode: 1, stdout: 'tools.ts is out of date.' });
  expect(project.has('tools.ts')).toBe(false);
  expect((await run(project.directory, ['generate'])).stderr).toMatch(/Left to `npx graphql-codegen`.*types\.ts/);
  project.write({ 'tools.ts': project.read('tools.ts').replaceAll('\n', '\r\n') });
  expect(await check()).toMatchObject({ exitCode: 0 });
});

test('variables are filled in as codegen spells them, and `overwrite: false` keeps a file', async () => {
  const config = { ...CONFIG, schema: `\${SCHEMA}`, documents: `\${DOCUMENTS:'operations/**/*'}`, overwrite: false };
  const project = createProject({ 'a.graphql': SCHEMA, ...OPERATIONS, 'codegen.json': JSON.stringify(config) });
  expectShortError(await run(project.directory, ['generate']), 'environment variable SCHEMA');
  await run(project.directory, ['generate'], { SCHEMA: 'a.graphql' });
  expect(project.read('tools.ts')).toContain('FindToolDefinition');
  project.write({ 'tools.ts': 'mine' });
  await run(project.directory, ['generate'], { SCHEMA: 'a.graphql' });
  expect(project.read('tools.ts')).toBe('mine');
});

test.each<[string, object, Files?]>([
  ['read GraphQL out of code, such as operations/app.tsx', {}, { 'operations/app.tsx': '' }],
  ['load GraphQL from the config itself', { schema: `github:acme/shop#main:${TOKEN}.graphql` }],
  ['load schema.graphql with the option `loader`', { schema: { 'schema.graphql': { loader: './load.js' } } }],
  ['follow the `# import` in schema.graphql', {}, { 'schema.graphql': `# import A from "a.graphql"\n${SCHEMA}` }],
  ['join the pieces of', { schema: 'pieces/*', config: { sort: false } }, PIECES],
  ['run the hooks of tools.ts', { hooks: { afterAllFileWrite: ['prettier --write'] } }],
  ['run `add`', { generates: { 'tools.ts': [{ add: { content: '//' } }, PLUGIN] } }],
  ['reconcile two definitions of Hat.name', {}, { 'schema.graphql': `${SCHEMA} type Hat { name: String! }` }],
])('only the host can %s', async (what, config, files) => {
  const project = projectWith(config, files);
  expectShortError(await run(project.directory, ['generate']), `Only GraphQL Code Generator can ${what}`);
  expect(project.has('tools.ts')).toBe(false);
});

test('a mistake in an operation starts with its place, where an editor looks for it', async () => {
  const project = projectWith({}, { 'operations/bad.graphql': 'query bad { fnd }' });
  expect((await run(project.directory, ['generate'])).stderr).toMatch(/^operations.bad\.graphql:1:13: error: /);
});

test.each<[string, object, Files?]>([
  ['operations/bad.graphql:2:1: Syntax Error', {}, { 'operations/bad.graphql': 'query bad {\n}' }],
  ['operations/bad.graphql:1:13', {}, { 'operations/bad.graphql': 'query bad { fnd }' }],
  ['`documents` matches no file', { documents: 'nowhere/*.graphql' }],
  ['`schema` matches no file', { schema: 'shema.graphql' }],
  ['codegen.yml:2:1: this is not valid YAML', {}, { 'codegen.yml': `schema: ${TOKEN}\nschema: b` }],
])('a mistake is named: %s', async (text, config, files) => {
  expectShortError(await run(projectWith(config, files).directory, ['generate']), text);
});
