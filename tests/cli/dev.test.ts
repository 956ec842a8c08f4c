import { once } from 'node:events';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLIENTS, failure, LEGACY, toolNames } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { createProject } from '../support/project.js';
import { command, expectShortError, run, SHELF, startShelf, TOKEN, UNUSED_URL } from './command.js';
import { CONFIG, createShelf, eventually, follow, startDev } from './dev-session.js';

const BOOKS = 'query Books { books { title } }';
const OUTPUT = { 'tools.ts': { plugins: ['graphql-codegen-mcp'] } };

test('each client over HTTP hears of a saved operation and calls it, and a stop waits for none of them', async () => {
  const { endpoint, requests } = await startShelf();
  const project = createShelf();
  const { url, server } = await startDev(project, ['--url', endpoint, '--header-env', 'X-Key=KEY'], { KEY: TOKEN });
  expect(new URL(url).hostname).toBe('127.0.0.1');
  const followers = [];
  for (const kind of CLIENTS) followers.push(await follow(url, kind));

  project.write({ 'operations/books.graphql': BOOKS });
  for (const { client, sees } of followers) {
    expect(client.getServerCapabilities()?.tools).toEqual({ listChanged: true });
    await sees('Books', 'Motto');
    expect((await client.callTool({ name: 'Books' })).structuredContent).toEqual({ books: [{ title: 'Emma' }] });
  }
  expect(requests.at(-1)?.headers['x-key']).toBe(TOKEN);
  await eventually(() => expect(project.read('tools.ts')).toContain('BooksDocument'));
  server.kill();
  expect(await server).toMatchObject({ exitCode: 0, stdout: '' });
});

// A 2026-07-28 client does so below, where its call survives.
test.each(LEGACY)('%s hears of it on stdio, from another folder', async (kind) => {
  const project = createShelf();
  const { sees } = await follow(
    { script: command, args: ['dev', '--url', UNUSED_URL, '--dir', project.directory] },
    kind,
  );
  await sees('Motto');
  project.write({ 'operations/books.graphql': BOOKS });
  await sees('Books', 'Motto');
});

test('follows every way in which files change', async () => {
  const project = createShelf({ 'elsewhere/linked.graphql': 'query Linked { motto }' });
  const { sees } = await follow((await startDev(project)).url);
  const move = (from: string, to: string) => renameSync(project.path(from), project.path(to));

  for (const name of ['First', 'Second']) {
    project.write({ 'operations/.motto.swp': `query ${name} { motto }` });
    move('operations/.motto.swp', 'operations/motto.graphql');
    await sees(name);
  }
  project.write({ 'operations/empty.graphql': '', 'operations/a/b/books.graphql': BOOKS });
  await sees('Books', 'Second');
  move('operations/a/b/books.graphql', 'operations/a/b/books.txt');
  await sees('Second');
  move('operations/a/b/books.txt', 'operations/a/books.graphql');
  await sees('Books', 'Second');
  rmSync(project.path('operations/motto.graphql'));
  await sees('Books');
  rmSync(project.path('operations'), { recursive: true });
  await sees();
  project.write({ 'operations/back.graphql': 'query Back { motto }' });
  await sees('Back');
  symlinkSync(project.path('elsewhere/linked.graphql'), project.path('operations/linked.graphql'));
  await sees('Back', 'Linked');
  project.write({ 'elsewhere/linked.graphql': 'query Behind { motto }' });
  await sees('Back', 'Behind');
  project.write({ 'codegen.yml': CONFIG.replace('operations/**', 'more'), 'more/books.graphql': BOOKS });
  await sees('Books');
  project.write({ 'more/motto.graphql': 'query Motto { motto }' });
  await sees('Books', 'Motto');
});

test('shows each error with its place, and keeps the last good tools and module', async () => {
  const project = createShelf();
  const { url, logs, log } = await startDev(project);
  const { client, sees } = await follow(url);
  await eventually(() => expect(project.read('tools.ts')).toContain('MottoDocument'));

  const faults: [file: string, text: string, shown: RegExp][] = [
    ['operations/new.graphql', 'query New {\n  motto(\n}', /Syntax Error.*operations\/new\.graphql:3:1/s],
    ['operations/new.graphql', 'query New @mcpTool(nam: "a") { motto }', /operations\/new\.graphql:1:\d+/],
    ['operations/new.graphql', 'query New {\n  year\n}', /operations\/new\.graphql:2:3: .*`year`/],
    ['operations/new.graphql', [...'query New { year }'].join('\0'), /new\.graphql is UTF-16.*Save it as UTF-8/],
    ['operations/new.graphql', 'query New { year }', /`year`/],
    ['schema.graphql', 'type Query {\n\n\n  a: }', /schema\.graphql:4:6/],
    ['codegen.yml', 'schema: [\n', /codegen\.yml.*line 2/s],
  ];
  for (const [file, text, shown] of faults) {
    const from = log().length;
    project.write({ [file]: text });
    await eventually(() => expect(log().slice(from)).toMatch(shown));
    await logs(/The last good tools stay\.\n$/);
    expect(await toolNames(client)).toEqual(['Motto']);
  }
  expect(log()).not.toMatch(/node_modules|node:/);
  expect(project.read('tools.ts')).not.toContain('NewDocument');

  project.write({ 'codegen.yml': CONFIG });
  project.write({ 'schema.graphql': SHELF.replace('motto: String', 'motto: String year: Int') });
  await sees('Motto', 'New');
});

test('places a fault in a gql tag by the lines of its file, where a glob matches GraphQL files too', async () => {
  const page = (selection: string) =>
    `const a = gql\`query A { motto }\`;\n\nconst b = gql\`\n  query B { ${selection} }\`;`;
  const project = createShelf({
    'codegen.yml': CONFIG.replace('*.graphql', '*.{graphql,tsx}'),
    'operations/page.tsx': page('motto'),
  });
  const { url, logs } = await startDev(project);
  const { client } = await follow(url);
  project.write({ 'operations/page.tsx': page('motto(') });
  await logs(/Syntax Error.*operations\/page\.tsx:4:20/s);
  project.write({ 'operations/page.tsx': page('year') });
  await logs(/operations\/page\.tsx:4:13: .*`year`/);
  project.write({ 'operations/page.tsx': '\nconst a = gql`query A { year }`;' });
  await logs('operations/page.tsx:2:25');
  project.write({ 'operations/page.tsx': `${page('motto')}\nconst = ;` });
  await logs(/operations\/page\.tsx:\s.*\(5:/);
  expect(await toolNames(client)).toEqual(['A', 'B', 'Motto']);
});

test('starts on a broken operation, and takes a new schema by itself', async () => {
  const project = createShelf({ 'operations/year.graphql': 'query Year { year }' });
  const { url, logs } = await startDev(project);
  await logs('No tools until that is mended.');
  const { sees } = await follow(url, LEGACY[0]);
  await sees();
  project.write({ 'schema.graphql': SHELF.replace('motto: String', 'motto: String year: Int') });
  await sees('Motto', 'Year');
});

test('reads a config in TypeScript again, with what it imports, and operations in code', async () => {
  const config = (extra: string) => `import { name } from './name';
    console.log('noise');
    const tools: object = { Motto: { name: name + '${extra}' } };
    export default { schema: 'schema.graphql', documents: 'src/**/*.{ts,tsx}', config: { tools },
      generates: { 'src/tools.ts': { plugins: ['graphql-codegen-mcp'] } } };`;
  const project = createProject({
    'codegen.ts': config(''),
    'name.ts': "export const name = 'one';",
    'schema.graphql': SHELF,
    'src/motto.tsx': 'export const motto = gql`query Motto { motto }`;',
  });
  const { url, server, log } = await startDev(project);
  const { sees } = await follow(url);
  await sees('one');
  project.write({ 'codegen.ts': config('_more') });
  await sees('one_more');
  project.write({ 'name.ts': "export const name = 'two';" });
  await sees('two_more');
  project.write({ 'src/books.ts': `export const books = gql\`${BOOKS}\`;` });
  await sees('Books', 'two_more');
  server.kill();
  expect((await server).stdout).toBe('');
  // Writing the module, which `documents` matches, starts no further run.
  expect(log().match(/Generated \d/g)).toHaveLength(4);
});

test('follows what a schema imports, and a file that a broken config is waiting for', async () => {
  const config = { schema: 'schema.mjs', documents: 'operations\\*.gql', generates: OUTPUT };
  const project = createProject({
    'codegen.ts': `export default ${JSON.stringify(config)};`,
    'schema.mjs': "export { default } from './parts/query.mjs';",
    'parts/query.mjs': "export default ['type Query {', 'motto: String }'].join(' ');",
    'operations/motto.gql': 'query Motto { motto }',
  });
  const { url, logs } = await startDev(project);
  const { sees } = await follow(url);
  project.write({ 'operations/year.gql': 'query Year { year }' });
  await logs('`year`');
  project.write({ 'parts/query.mjs': "export default ['type Query {', 'motto: String year: Int }'].join(' ');" });
  await sees('Motto', 'Year');
  project.write({
    'codegen.ts': `import config from './later.js'; export default { ...${JSON.stringify(config)}, config };`,
  });
  await logs(/later.*The last good tools stay/s);
  project.write({ 'later.ts': "export default { tools: { Year: { name: 'when' } } };" });
  await sees('Motto', 'when');
});

test('finishes a write and its hooks when Ctrl-C reaches its whole process group', async () => {
  const project = createShelf({
    'codegen.yml': `${CONFIG}hooks: { afterOneFileWrite: node hook.cjs }\n`,
    'hook.cjs': `const fs = require('node:fs');
      fs.writeFileSync('begun', '');
      setInterval(() => fs.existsSync('go') && (fs.appendFileSync('tools.ts', '// formatted'), process.exit()), 20);`,
  });
  const { server, url } = await startDev(project);
  await eventually(() => expect(project.has('begun')).toBe(true));
  const atExit = once(server, 'exit').then(() => project.read('tools.ts'));
  process.kill(-Number(server.pid), 'SIGINT');
  await eventually(() => expect(fetch(url)).rejects.toThrow());
  project.write({ go: '' });
  expect(await atExit).toMatch(/MottoDocument.*\/\/ formatted$/s);
  expect((await server).exitCode).toBe(0);
});

test('reads a config and a schema that are ES modules again', async () => {
  const config = (name: string) =>
    `export default ${JSON.stringify({ schema: 'schema.mjs', documents: '*.gql', config: { tools: { Motto: { name } } }, generates: OUTPUT })}`;
  const schema = (type: string) => `export default ['type Query { motto:', '${type} }'].join(' ');`;
  const project = createProject({
    'codegen.js': config('one'),
    'schema.mjs': schema('String'),
    'motto.gql': 'query Motto { motto }',
  });
  const { client, sees } = await follow((await startDev(project)).url);
  project.write({ 'codegen.js': config('two') });
  await sees('two');
  project.write({ 'schema.mjs': schema('Boolean') });
  await eventually(async () =>
    expect(JSON.stringify((await client.listTools()).tools[0]?.outputSchema)).toContain('boolean'),
  );
});

test("calls the config's URL, introspects once, and writes only the plugin's outputs", async () => {
  const { endpoint, requests } = await startShelf();
  const generates = {
    ...OUTPUT,
    'contract.json': { plugins: [{ 'graphql-codegen-mcp': { emit: 'contract' } }] },
    'types.ts': ['typescript'],
  };
  const project = createProject({
    'config/api.json': JSON.stringify({ schema: endpoint, documents: '*.graphql', generates }),
    'motto.graphql': 'query Motto { motto }',
  });
  const { client, sees } = await follow((await startDev(project, ['--config', 'config/api.json'])).url);
  project.write({ 'books.graphql': BOOKS });
  await sees('Books', 'Motto');
  expect((await client.callTool({ name: 'Motto' })).structuredContent).toEqual({ motto: 'Read' });
  await eventually(() => expect(project.read('contract.json')).toContain('"Books"'));
  expect(project.has('types.ts')).toBe(false);
  expect(requests.filter(({ query }) => query.includes('__schema'))).toHaveLength(1);
});

test('reads one project of a GraphQL Config', async () => {
  const shelf = { schema: 'schema.graphql', documents: '*.gql', extensions: { codegen: { generates: OUTPUT } } };
  const project = createProject({
    '.graphqlrc.json': JSON.stringify({ projects: { other: { schema: 'absent.graphql' }, shelf } }),
    'schema.graphql': SHELF,
    'motto.gql': 'query Motto { motto }',
  });
  const { sees } = await follow(
    (await startDev(project, ['--project', 'shelf'], { GRAPHQL_ENDPOINT: UNUSED_URL })).url,
  );
  project.write({ 'books.gql': BOOKS });
  await sees('Books', 'Motto');
});

test.each([
  [[], []],
  [['--allow-mutation', 'Add'], ['Add']],
  [['--allow-all-mutations'], ['Add', 'Clear']],
])('with %j, allows of the mutations saved later %j', async (flags, allowed) => {
  const { endpoint, requests } = await startShelf();
  const project = createShelf();
  const { client, sees } = await follow((await startDev(project, ['--url', endpoint, ...flags])).url);
  const writes = 'mutation Add { addBook(title: "a") { id } } mutation Clear { clearShelf }';
  project.write({ 'operations/more.graphql': `${writes} query New { motto }` });
  await sees(...allowed, 'Motto', 'New');
  const result = await client.callTool({ name: 'Add' });
  expect(result).toMatchObject(allowed.length > 0 ? { structuredContent: { addBook: { id: '2' } } } : failure('Add'));
  expect(requests).toHaveLength(Math.min(allowed.length, 1));
});

test.each(['HTTP', 'stdio'])('a call that is running on %s survives the removal of its tool', async (transport) => {
  let answer = (): void => {};
  const held = new Promise<void>((resolve) => {
    answer = resolve;
  });
  const { endpoint, requests } = await startBackend(() => held.then(() => ({ data: { motto: 'Wait' } })));
  const project = createShelf();
  const flags = ['--url', endpoint, '--dir', project.directory];
  const target =
    transport === 'HTTP' ? (await startDev(project, flags)).url : { script: command, args: ['dev', ...flags] };
  const { client, sees } = await follow(target);
  const call = client.callTool({ name: 'Motto' });
  await eventually(() => expect(requests).toHaveLength(1));
  project.write({ 'operations/motto.graphql': BOOKS });
  await sees('Books');
  answer();
  expect((await call).structuredContent).toEqual({ motto: 'Wait' });
});

test('keeps no old module, in either of its processes', async () => {
  const probe = `console.error('pid', process.pid);
    process.on('SIGUSR2', () => { gc(); gc(); console.error('heap', process.pid, process.memoryUsage().heapUsed); });`;
  const project = createShelf({ 'probe.cjs': probe });
  const { url, log } = await startDev(project, undefined, { NODE_OPTIONS: '--expose-gc --require ./probe.cjs' });
  const { sees } = await follow(url);
  const pids = log().match(/(?<=pid )\d+/g) ?? [];
  expect(pids).toHaveLength(2);

  const [SAVES, BYTES] = [Number(process.env.RUNS ?? 25), 200_000];
  async function heapsAfterSaves(prefix: string): Promise<number[]> {
    for (let save = 0; save < SAVES; save++) {
      const description = `${prefix}${save} `.padEnd(BYTES, 'x');
      const operation = `query ${prefix}${save} @mcpTool(description: "${description}") { motto }`;
      project.write({ 'operations/motto.graphql': operation });
      await sees(`${prefix}${save}`);
    }
    const from = log().length;
    for (const pid of pids) process.kill(Number(pid), 'SIGUSR2');
    const heapOf = (pid: string) => Number(new RegExp(`heap ${pid} (\\d+)\n`).exec(log().slice(from))?.[1]);
    await eventually(() => expect(Math.min(...pids.map(heapOf))).toBeGreaterThan(0));
    return pids.map(heapOf);
  }
  const [before, after] = [await heapsAfterSaves('Warm'), await heapsAfterSaves('Next')];
  after.forEach((heap, index) => void expect(heap - (before[index] as number)).toBeLessThan((SAVES * BYTES) / 2));
});

test('exits 0 when stdin ends, with nothing on stdout', async () => {
  const project = createShelf();
  const result = await execa(command, ['dev', '--url', UNUSED_URL], { cwd: project.directory, input: '' });
  expect(result).toMatchObject({ exitCode: 0, stdout: '', stderr: expect.stringContaining('Generated 1 tool.') });
});

const faulty = createShelf({
  'none.yml': CONFIG.replace('graphql-codegen-mcp', 'typescript'),
  'two.yml': `${CONFIG}  other.ts: [graphql-codegen-mcp]\n`,
});

test.each([
  ['--dir .', 'Give --url'],
  ['--dir absent', 'is not a folder'],
  ['--config absent.yml', 'absent.yml'],
  ['--config none.yml', 'generates no module of tools'],
  ['--config two.yml', 'Give --output one of: tools.ts, other.ts'],
  ['--host 127.0.0.1', 'need --port'],
  [`--url ${UNUSED_URL} --port 0 --host 0.0.0.0`, '--allow-unauthenticated'],
])('exits 2 on %j', async (flags, text) => {
  expectShortError(await run(faulty.directory, ['dev', ...flags.split(' ')]), text);
});

test("runs a scalar's Zod expression as the module does, and no other plugin's part of the module", async () => {
  const project = createShelf({
    'schema.graphql': 'scalar Day type Query { rain(day: Day!): Int }',
    'operations/motto.graphql': 'query Rain($day: Day!) { rain(day: $day) }',
    'throws.cjs': `exports.plugin = () => 'throw new Error("The module was run");';`,
    'codegen.yml': `${CONFIG.replace('[', '[./throws.cjs, ')}config:
      scalarSchemas: { Day: "z.string().refine((day) => day !== 'Sunday', 'we are closed')" }`,
  });
  const { client, sees } = await follow((await startDev(project)).url);
  await sees('Rain');
  expect(await client.callTool({ name: 'Rain', arguments: { day: 'Sunday' } })).toMatchObject(failure('we are closed'));
});
