import { expect, test } from 'vitest';
import { filesIn } from '../../scripts/support/paths.js';
import { runConfigFile } from '../support/codegen.js';
import { importModule } from '../support/module.js';
import type { Project } from '../support/project.js';
import { expectShortError, run, startShelf } from './command.js';
import { CONFIG, createShelf } from './dev-session.js';

const contents = (project: Project) =>
  Object.fromEntries(filesIn(project.directory).map((file) => [file, project.read(file)]));

/** Gives what it printed and the new files, after checking that the old ones are as they were. */
async function add(project: Project, flags: string) {
  const before = contents(project);
  const { stdout, stderr, exitCode } = await run(project.directory, ['init', '--add', ...flags.split(' ')]);
  expect(exitCode, stderr).toBe(0);
  expect(contents(project)).toMatchObject(before);
  return {
    stdout,
    added: filesIn(project.directory)
      .filter((file) => !(file in before))
      .toSorted(),
  };
}

async function generatedTools(project: Project): Promise<string[]> {
  const { outputs, error } = await runConfigFile(project);
  expect(error).toBeNull();
  project.write(outputs);
  return (await importModule(project.path('tools.ts'))).toolNames.toSorted();
}

test('adds the chosen fields that are not there yet, under names and in files that are free', async () => {
  const project = createShelf({
    'operations/mine.graphql': 'query book { motto } query Slogan @mcpTool(name: "AddBook") { motto }',
    'operations/books.graphql': '# Notes\nquery Shelf { books { id } }',
  });
  const flags = '--include book* --include motto --include addBook';
  const { stdout, added } = await add(project, flags);
  expect(added).toEqual(['operations/AddBook2.graphql', 'operations/Book2.graphql', 'operations/Books.2.graphql']);
  expect(stdout).toContain('operations/motto.graphql already has Motto.');
  expect(stdout).toContain('A mutation is denied');
  expect(await add(project, flags)).toEqual({ added: [], stdout: expect.stringContaining('Nothing was written.') });
  expect(await generatedTools(project)).toEqual(['AddBook', 'AddBook2', 'Book', 'Book2', 'Books', 'Motto', 'Shelf']);
});

test("tells a namespace's fields apart", async () => {
  const project = createShelf({
    'schema.graphql': `type Query { motto: String } type Mutation { pages: PageMutations }
      type PageMutations { create(title: String!): ID, remove(id: ID!): ID }`,
    'operations/mine.graphql':
      'mutation PagesCreate { pages { remove(id: 1) } } mutation PagesRemove { pages { remove(id: 2) } }',
  });
  expect((await add(project, '--include pages')).added).toEqual(['operations/PagesCreate2.graphql']);
  expect(await generatedTools(project)).toContain('PagesCreate2');
});

test('follows the config: its URL, its folder and extension, its operations in code, and `include: marked`', async () => {
  const { endpoint } = await startShelf();
  const config = CONFIG.replace('schema.graphql', endpoint).replace(
    'operations/**/*.graphql',
    '"./src/**/*.{tsx,gql}"',
  );
  const project = createShelf({
    'codegen.yml': `${config}    config: { include: marked }\n`,
    'src/page.tsx': 'export const page = gql`query Book { motto }`;',
  });
  expect((await add(project, '--include book')).added).toEqual(['src/Book2.gql']);
  expect(await generatedTools(project)).toEqual(['Book2']);
});

test("keeps clear of an app's names under `dedupeOperationSuffix`, and says that an unmarked one is no tool", async () => {
  const project = createShelf({
    'codegen.yml': `${CONFIG}    config: { include: marked, dedupeOperationSuffix: true }\n`,
    'operations/mine.graphql': 'query BookQuery @mcpTool { motto }',
  });
  const { stdout } = await add(project, '--include book --include motto');
  expect(stdout).toContain('already has Motto. Mark it with @mcpTool');
  expect(await generatedTools(project)).toEqual(['Book2', 'BookQuery']);
});

test('says what to add to `documents` when they take no GraphQL file', async () => {
  const project = createShelf({ 'codegen.yml': CONFIG.replace('operations/**/*.graphql', 'src/*.tsx') });
  expect(await add(project, 'schema.graphql --include book')).toEqual({
    added: ['operations/Book.graphql'],
    stdout: expect.stringContaining('Add operations/*.graphql to `documents` in codegen.yml'),
  });
});

const broken = createShelf({ 'operations/broken.graphql': 'query {' });
const withLocalFields = createShelf({
  'codegen.yml': CONFIG.replace('schema.graphql', '[schema.graphql, local.graphql]'),
  'local.graphql': 'directive @client on FIELD extend type Book { isOpen: Boolean }',
});
const sound = createShelf();

test.concurrent.each([
  ['--add', '--include PATTERN', sound],
  ['--add --include absent', 'absent', sound],
  ['--add --include book --allow-all-mutations', 'cannot be used with', sound],
  ['--add --include book', 'operations/broken.graphql:1:8', broken],
  ['--add --include book', "Give the API's own schema", withLocalFields],
  ['--include book', 'or else --add', sound],
  ['schema.graphql --config codegen.yml', 'need --add', sound],
])('exits 2 on %j, with %j', async (flags, text, project) => {
  const before = contents(project);
  expectShortError(await run(project.directory, ['init', ...flags.split(' ')]), text);
  expect(contents(project)).toEqual(before);
});
