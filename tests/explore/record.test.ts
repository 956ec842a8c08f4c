import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { getIntrospectionQuery } from 'graphql';
import { explorerTools } from 'graphql-codegen-mcp/explore';
import { expect, onTestFinished, test } from 'vitest';
import { failure } from '../server/clients.js';
import { generate } from '../support/codegen.js';
import { connect } from '../support/mcp.js';
import { createProject, type Project } from '../support/project.js';
import { watchStderr } from '../support/stderr.js';
import { schema, sdl, startLibrary } from './library.js';

const FOLDER = 'mes opérations/recorded';

async function start(project: Project, options = {}) {
  const { endpoint } = await startLibrary();
  const { call } = await connect('SDK 2', explorerTools(schema, { record: project.path(FOLDER) }), {
    endpoint,
    ...options,
  });
  return (query: string, rest = {}) => call('execute_graphql', { query, ...rest });
}

function recorded(project: Project): Record<string, string> {
  const files = readdirSync(project.path(FOLDER));
  return Object.fromEntries(files.map((file) => [file, project.read(`${FOLDER}/${file}`)]));
}

test('the whole folder passes through the plugin, whatever the names were', async () => {
  const project = createProject();
  const run = await start(project, { mutations: 'allow' });
  const queries = [
    '{ book { id } }',
    '{ book { title } }',
    '{ ... { __typename } }',
    getIntrospectionQuery(),
    'query getBook { book { ...F } } fragment F on Book { id }',
    'query GetBook { book { ...F } } fragment F on Book { title }',
    'query get_book { book { ...ab ...Ab ...a_b } } fragment ab on Book { id } fragment Ab on Book { link } fragment a_b on Book { title }',
    'mutation getBook { addBook(title: "`x` \\" */") { id } }',
    'query _1 { books { id } }',
    `query ${'Long'.repeat(100)} { books { title } }`,
  ];
  for (const result of await Promise.all(queries.map((query) => run(query)))) expect(result.isError).toBeUndefined();

  const operations = recorded(project);
  const { toolNames } = await generate({ schema: sdl, operations });
  expect(new Set(toolNames).size).toBe(queries.length);
  for (const file of Object.keys(operations)) expect(file).toMatch(/^[A-Z][A-Za-z0-9]{0,47}_[0-9a-f]{10}\.graphql$/);
});

test('saves only the operation that ran and its fragments, and no variable', async () => {
  const project = createProject();
  const run = await start(project);
  await run(
    `query other { book { ...B } } fragment B on Book { id }
     query say($text: String) { ...Said } # a comment
     fragment Said on Query { echo(text: $text) }`,
    { operationName: 'say', variables: { text: 'private' } },
  );
  const [[file, text] = []] = Object.entries(recorded(project));
  const hash = /^Say_(\w+)\.graphql$/.exec(file ?? '')?.[1];
  expect(text).toBe(
    `query Say_${hash}($text: String) {\n  ...Said_${hash}_1\n}\n\nfragment Said_${hash}_1 on Query {\n  echo(text: $text)\n}\n`,
  );
});

test('saves nothing that failed, was denied or came with errors', async () => {
  const project = createProject();
  const run = await start(project, { partialData: true });
  for (const query of ['{ nothing }', 'mutation { addBook(title: "x") { id } }', '{ echo broken }']) await run(query);
  expect(recorded(project)).toEqual({});
});

test('saves nothing whose result was refused as too large', async () => {
  const project = createProject();
  const run = await start(project, { maxResultBytes: 10 });
  expect(await run('{ book { title } }')).toMatchObject(failure('over the limit of 10'));
  expect(recorded(project)).toEqual({});
});

test('saves an operation once, across names and restarts, and keeps edits', async () => {
  const project = createProject();
  const run = await start(project);
  await Promise.all(['A', 'B', 'C'].map((it) => run(`query ${it} { ...${it} } fragment ${it} on Query { echo }`)));
  const files = Object.keys(recorded(project));
  expect(files).toHaveLength(1);

  project.write({ [`${FOLDER}/${files[0]}`]: 'edited' });
  await (await start(project))('{...D}fragment D on Query{echo}');
  expect(Object.values(recorded(project))).toEqual(['edited']);
});

test('stops at 1000 files, says so once, and still answers', async () => {
  const project = createProject(
    Object.fromEntries(Array.from({ length: 999 }, (_, i) => [`${FOLDER}/${i}.graphql`, ''])),
  );
  const stderr = watchStderr();
  const run = await start(project);
  const results = await Promise.all(['a', 'b', 'c'].map((alias) => run(`{ ${alias}: echo }`)));
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(readdirSync(project.path(FOLDER))).toHaveLength(1000);
  expect(stderr.mock.calls).toEqual([[expect.stringContaining('limit of 1000 files')]]);
});

test('a folder that cannot be written fails the start, but never a call', async () => {
  const project = createProject();
  const stderr = watchStderr();
  const run = await start(project);
  rmSync(project.path(FOLDER), { recursive: true });
  writeFileSync(project.path(FOLDER), '');
  expect(await run('{ echo }')).toMatchObject({ structuredContent: { echo: null } });
  expect(stderr).toHaveBeenCalledOnce();
  expect(() => explorerTools(schema, { record: project.path(FOLDER) })).toThrow('Cannot record in');
});

test('only the owner can read a recording, or a folder that was made for it', async () => {
  const umask = process.umask(0);
  onTestFinished(() => void process.umask(umask));
  const project = createProject();
  const run = await start(project);
  const modeOf = (path: string) => (statSync(project.path(path)).mode & 0o777).toString(8);
  expect(modeOf(FOLDER)).toBe('700');

  rmSync(project.path(FOLDER), { recursive: true });
  await run('{ echo(text: "private") }');
  expect([FOLDER, `${FOLDER}/${Object.keys(recorded(project))}`].map(modeOf)).toEqual(['700', '600']);
});
