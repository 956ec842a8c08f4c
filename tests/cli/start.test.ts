// `start`, as a process. npm/cli/server-file has the tests of the file's mistakes.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: it is the file's own syntax
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { APPROVAL, failure, rawResult } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { createProject, type Files } from '../support/project.js';
import { command, expectShortError, run, SHELF, startShelf, TOKEN, UNUSED_URL } from './command.js';
import { eventually, follow } from './dev-session.js';

const SOURCES = {
  'schema.graphql': SHELF,
  'operations/motto.graphql': '# Gives the motto\nquery motto { motto }',
  'operations/add.graphql': '# Adds a book\nmutation add($title: String!) { addBook(title: $title) { id } }',
};
const BOOKS = { 'operations/books.graphql': '# Lists books\nquery books($since: Day) { books(since: $since) { id } }' };

function serverFile(server: object, top: object = {}): Files {
  const sources = { schema: 'schema.graphql', documents: 'operations/*.graphql' };
  return { 'mcp.yml': stringify({ ...sources, ...top, server: { endpoint: UNUSED_URL, ...server } }) };
}

/** It runs in another folder than its file's. */
async function start(server: object, top?: object) {
  const project = createProject({ ...SOURCES, ...serverFile({ port: 0, ...server }, top) });
  const child = execa(command, ['start', project.path('mcp.yml')], { env: { TOKEN }, reject: false });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await eventually(() => expect(log).toMatch(/Listening on \S+\n|^error: /m));
  const url = /Listening on (\S+)/.exec(log)?.[1] ?? expect.unreachable(log);

  /** Gives what the reload logged. */
  async function reload(changes: object, files: Files = {}): Promise<string> {
    project.write({ ...serverFile({ port: 0, ...server, ...changes }, top), ...files });
    log = '';
    child.kill('SIGHUP');
    await eventually(() => expect(log).toMatch(/reloaded.*\n/i));
    return log;
  }
  const call = (name: string, more: object = {}) => rawResult(url, 'tools/call', { name, arguments: {}, ...more });
  return { url, reload, call };
}

test('SIGHUP changes tools and options at once, or not at all', async () => {
  const { endpoint, requests } = await startShelf();
  const { url, reload, call } = await start({ endpoint });
  const { sees } = await follow(url);

  expect(
    await reload({ mutations: ['Add'], toolSets: { reads: ['B*'] }, headers: { 'x-key': '${TOKEN}' } }, BOOKS),
  ).toContain('New: Books.');
  await sees('Add', 'Books', 'Motto');
  expect(await rawResult(`${url}/reads`, 'tools/list')).toMatchObject({ tools: [{ name: 'Books' }] });

  const mistakes: [object, Files, RegExp][] = [
    [{ port: 1 }, {}, /mcp\.yml:5:3: `port` has changed, which takes a restart/],
    [{ toolSets: { reads: ['Moto'] } }, {}, /mcp\.yml:8:9: .* The nearest is Motto\./],
    [{ confirm: ['Ad'] }, {}, /mcp\.yml:7:7: .* The nearest is Add\./],
    [{}, { 'operations/motto.graphql': 'query motto { moto }' }, /motto\.graphql:1:15: .*moto/],
  ];
  for (const [changes, files, message] of mistakes) expect(await reload(changes, files)).toMatch(message);
  await call('Add', { arguments: { title: 'Emma' } });
  expect(requests).toMatchObject([{ headers: { 'x-key': TOKEN } }]);
});

test('a running call finishes, and the rate limit keeps its count', async () => {
  let answer = (): void => {};
  const held = new Promise<void>((resolve) => (answer = resolve));
  const { endpoint, requests } = await startBackend(() => held.then(() => ({ data: { motto: 'Read' } })));
  const { reload, call } = await start({ endpoint, rateLimit: { calls: 1, windowMs: 2_000_000_000 } });
  const running = call('Motto');
  await eventually(() => expect(requests).toHaveLength(1));
  expect(await reload({ path: '/mcp' }, { 'operations/motto.graphql': 'query other { motto }' })).toContain(
    'Gone: Motto.',
  );
  answer();
  expect(await running).toMatchObject({ structuredContent: { motto: 'Read' } });
  expect(await call('Other')).toMatchObject(failure('limit of 1 call'));
});

test('a reload lets no earlier answer run a write, even when `confirm` is gone', async () => {
  const { endpoint, requests } = await startShelf();
  const { reload, call } = await start({ endpoint, mutations: 'allow' });
  await reload({ confirm: true });
  const book = { arguments: { title: 'Emma' } };
  async function answered(confirm: object): Promise<object> {
    return { ...book, inputResponses: { confirm }, requestState: (await call('Add', book)).requestState };
  }
  const [used, open, declined] = [
    await answered(APPROVAL),
    await answered(APPROVAL),
    await answered({ action: 'decline' }),
  ];
  await call('Add', used);

  await reload({});
  expect(await call('Add', used)).toMatchObject(failure('arrived twice.*already ended'));
  expect(await call('Add', open)).toMatchObject(failure('has expired'));
  expect(await call('Add', declined)).toMatchObject(failure('did not confirm'));
  expect(requests).toHaveLength(1);
});

test.for([
  { type: 'string', pattern: '^\\d+$' },
  { anyOf: [{ type: 'string', pattern: '^\\d+$' }, { type: 'number' }] },
])('the pattern in %j is checked', async (Day) => {
  const { endpoint, requests } = await startShelf();
  const { reload, call } = await start({ endpoint }, { config: { scalarSchemas: { Day } } });
  await reload({}, BOOKS);
  expect(await call('Books', { arguments: { since: 'May' } })).toMatchObject(failure('since'));
  await call('Books', { arguments: { since: '5' } });
  expect(requests).toHaveLength(1);
});

test('--watch follows the file and what it newly names, on stdio', async () => {
  const project = createProject({ ...SOURCES, ...serverFile({}) });
  const { sees } = await follow({ script: command, args: ['start', '--watch', project.path('mcp.yml')] });
  project.write(BOOKS);
  await sees('Books', 'Motto');
  project.write(serverFile({}, { documents: ['operations/books.graphql', 'more/*.graphql'] }));
  await sees('Books');
  project.write({ 'more/new.graphql': 'query other { motto }' });
  await sees('Books', 'Other');
});

test("only the API's own endpoint is asked for its schema with the server's headers", async () => {
  const [own, other] = [await startShelf(), await startShelf()];
  const server = { endpoint: `${own.endpoint}?key=\${TOKEN}`, headers: { 'x-key': '${TOKEN}' } };
  await start(server, { schema: [own.endpoint, other.endpoint] });
  expect([own, other].map(({ requests }) => requests.map(({ headers }) => headers['x-key']))).toEqual([
    [TOKEN],
    [undefined],
  ]);
});

test.for([
  [{}, { config: { tools: { motto: { titel: 'A' } } } }, 'mcp.yml:6:7: '],
  [{}, { config: { scalarSchemas: { Day: 'z.string().refine(Boolean)' } } }, 'mcp.yml:5:5: '],
  [{}, { documents: 'nowhere/*' }, 'mcp.yml:2:1: `documents` matches no file'],
  [{ port: 0, host: '0.0.0.0' }, {}, 'mcp.yml:6:3: `host` is not loopback'],
] as const)('%j with %j stops it at %s', async ([server, top, message]) => {
  const project = createProject({ ...SOURCES, ...BOOKS, ...serverFile(server, top) });
  expectShortError(await run(project.directory, ['start']), message);
});

test('a start from a manifest loads neither graphql-js nor the engine', async () => {
  const generates = { 'tools.json': { plugins: ['graphql-codegen-mcp'], config: { emit: 'manifest' } } };
  const project = createProject({
    ...SOURCES,
    ...serverFile({}),
    'codegen.json': JSON.stringify({ schema: 'schema.graphql', documents: 'operations/*', generates }),
    'built.yml': stringify({ manifest: 'tools.json', server: { endpoint: UNUSED_URL } }),
    'loaded.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))",
  });
  await run(project.directory, ['generate']);
  async function loadedBy(file: string): Promise<boolean[]> {
    const { stdout, stderr, exitCode } = await run(project.directory, ['start', file], {
      NODE_OPTIONS: '-r ./loaded.cjs',
    });
    expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 0 });
    return [/wasm.index\.cjs/, /node_modules.graphql.index/].map((pattern) => pattern.test(stderr));
  }
  expect((await loadedBy('mcp.yml'))[0]).toBe(true);
  expect(await loadedBy('built.yml')).toEqual([false, false]);
});
