// What later editions of the spec added to introspection reaches the tools, and an API without it still works.
import { rmSync } from 'node:fs';
import { buildSchema, getIntrospectionQuery, graphql } from 'graphql';
import { expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { runConfigFile } from '../support/codegen.js';
import { importModule } from '../support/module.js';
import { createProject, type Project } from '../support/project.js';
import { snippet } from '../support/snippets.js';
import { run } from './command.js';

const schema = buildSchema(`
  scalar Isbn @specifiedBy(url: "https://example.com/isbn")
  input By @oneOf { isbn: Isbn, title: String, shelf: Int @deprecated(reason: "Shelves move") }
  type Query { "Counts." copies(by: By!): Int }`);

function startApi(unknown?: RegExp) {
  return startBackend(({ query }) => {
    const [name] = unknown?.exec(query) ?? [];
    return name ? { errors: [{ message: `Cannot query field "${name}"` }] } : graphql({ schema, source: query });
  });
}

const NEWER = /isOneOf|specifiedByURL|args\(includeDeprecated|inputFields\(includeDeprecated/;

async function shownBy(project: Project, output: string) {
  const { outputs, error } = await runConfigFile(project);
  expect(error).toBeNull();
  project.write({ 'generated.ts': outputs[output] ?? '' });
  const { inputJsonSchema } = (await importModule(project.path('generated.ts'))).tool('Copies');
  const text = JSON.stringify(inputJsonSchema);
  const has = (part: string) => text.includes(part);
  return { oneOf: has('"maxProperties":1'), specifiedBy: has('example.com/isbn'), deprecated: has('Shelves move') };
}

function readmeProject(endpoint: string, edit = (config: string) => config): Project {
  return createProject({
    'codegen.yml': edit(
      snippet('README.md', 'operations/*.graphql').text.replace('https://api.example/graphql', endpoint),
    ),
    'operations/copies.graphql': 'query copies($by: By!) { copies(by: $by) }',
  });
}

test("the README's config keeps them", async () => {
  const { endpoint } = await startApi();
  expect(await shownBy(readmeProject(endpoint), 'tools.ts')).toEqual({
    oneOf: true,
    specifiedBy: true,
    deprecated: true,
  });
});

test("the README's advice works for an older API", async () => {
  const { endpoint } = await startApi(/isOneOf/);
  const { error } = await runConfigFile(readmeProject(endpoint));
  expect(error?.message).toContain('Cannot query field "isOneOf"');
  const project = readmeProject(endpoint, (config) => config.replace('oneOf: true, ', ''));
  expect(await shownBy(project, 'tools.ts')).toEqual({ oneOf: false, specifiedBy: true, deprecated: true });
});

test.each([
  ['all', undefined, { oneOf: true, specifiedBy: true, deprecated: true }],
  ['some', /specifiedByURL/, { oneOf: true, specifiedBy: false, deprecated: true }],
  ['none', NEWER, { oneOf: false, specifiedBy: false, deprecated: false }],
])('init keeps what an API knows that knows %s of them', async (_, unknown, expected) => {
  const { endpoint } = await startApi(unknown);
  const project = createProject();
  expect(await run(project.directory, ['init', endpoint])).toMatchObject({ exitCode: 0 });
  // With a package.json of its own, the project would not find this checkout by its name.
  rmSync(project.path('package.json'));
  expect(await shownBy(project, 'tools.mts')).toEqual(expected);
});

test.for(['URL', 'file'])('init keeps what it can of the defaults in a %s', async (source) => {
  const gates = buildSchema(`
    scalar Json
    enum State { OPEN }
    type Query { copies(states: [State!]! = [OPEN], where: Json! = "WHERE", sort: String! = "SORT"): Int }`);
  const printed: Record<string, string> = { states: '["OPEN"]', where: '{ a: [1, "b"] }', sort: 'by name' };
  const answer = async (query: string) =>
    JSON.stringify(await graphql({ schema: gates, source: query }), (_, value) =>
      value?.defaultValue ? { ...value, defaultValue: printed[value.name] ?? value.defaultValue } : value,
    );
  const { endpoint } = await startBackend(async ({ query }) => JSON.parse(await answer(query)));
  const project = createProject({ 'api.json': await answer(getIntrospectionQuery()) });
  const args = source === 'URL' ? [endpoint] : ['api.json', '--url', endpoint];
  expect(await run(project.directory, ['init', ...args])).toMatchObject({ exitCode: 0 });
  expect(project.read('schema.graphql')).toContain(
    'copies(states: [State!]! = [OPEN], where: Json! = {a: [1, "b"]}, sort: String): Int',
  );
  rmSync(project.path('package.json'));
  const { outputs, error } = await runConfigFile(project);
  expect(error).toBeNull();
  expect(outputs['tools.mts']).toContain('Copies');
});
