// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the host and shells expand these
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { filesIn, root } from '../../scripts/support/paths.js';
import { createProject, type Project } from '../support/project.js';
import {
  command,
  connectAsPrinted,
  expectShortError,
  printedCommands,
  run,
  SHELF,
  startShelf,
  TOKEN,
} from './command.js';

const operations = (project: Project) => readdirSync(project.path('operations')).map((file) => file.split('.')[0]);

/** Runs what `init` printed, with the checkout's packages standing in for an install. */
function follow(project: Project, stdout: string, env: Record<string, string> = {}) {
  const script = printedCommands(stdout).map((line) => (line.startsWith('npm ') ? 'rm -f package.json' : line));
  // `npx` would move to the checkout's root, as the nearest folder with a package.json.
  const shell = execa({ cwd: project.directory, env: { ...env, NODE_ENV: undefined }, preferLocal: true });
  return shell('sh', ['-ec', script.join('\n').replaceAll('npx ', '')]);
}

test("keeps users' text as text, and tokens off the disk", async () => {
  const { endpoint, requests } = await startShelf();
  const project = createProject();
  const dir = "-à b'$(touch oops) ${HOME}";
  const url = `${endpoint}/$'+oops+'`;
  const scalars = { Day: { type: 'string', description: 'From ${HOME}: "x"\n# y' } };
  const init = await run(
    project.directory,
    [
      ...['init', url, `--dir=${dir}`, '--scalar-schemas', JSON.stringify(scalars)],
      ...['--header', `X-'Key: ${TOKEN}`, '--header-env', 'Authorization=API', '--schema-header', `X-Admin: ${TOKEN}`],
    ],
    { API: TOKEN },
  );
  expect(init.stdout).toContain('Set GRAPHQL_HEADER_X__KEY');

  const { stdout } = await follow(project, init.stdout, { API: TOKEN, GRAPHQL_HEADER_X__KEY: 'k' });
  expect(stdout).toContain('{"books":[{"id":"1","title":"Emma"}]}');
  expect(requests.at(-1)?.headers).toMatchObject({ authorization: TOKEN, "x-'key": 'k' });
  expect(readdirSync(project.directory)).toEqual([dir]);
  expect(project.read(`${dir}/tools.mts`)).toContain('From ${HOME}');
  expect(project.read(`${dir}/server.mts`)).toContain(JSON.stringify(url));
  const written = filesIn(project.directory).map(project.read);
  expect([init.stdout, init.stderr, ...written].join()).not.toContain(TOKEN);
});

test('leaves a URL with a query string to the environment', async () => {
  const { endpoint } = await startShelf();
  const project = createProject();
  const { stdout } = await run(project.directory, ['init', `${endpoint}?key=${TOKEN}`]);
  expect(stdout).toContain('Set GRAPHQL_ENDPOINT');
  expect([stdout, ...filesIn(project.directory).map(project.read)].join()).not.toContain(TOKEN);
  expect((await follow(project, stdout, { GRAPHQL_ENDPOINT: endpoint })).stdout).toContain('Emma');
});

test('writes a server that type-checks, and denies a mutation until it is allowed', async () => {
  const { endpoint } = await startShelf();
  const project = createProject({ 'schema.graphql': SHELF });
  const init = await run(project.directory, ['init', 'schema.graphql', '--url', endpoint, '--include', 'addBook']);
  await follow(project, init.stdout);
  const inProject = execa({ cwd: project.directory, preferLocal: true, reject: false });
  const add = () => inProject('tsx', ['call.mts', 'AddBook', '{"title":"Kim"}']);

  expect(await add()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('does not allow') });
  project.write({ 'server.mts': project.read('server.mts').replace('mutations: "deny"', 'mutations: ["AddBook"]') });
  expect(await add()).toMatchObject({ exitCode: 0, stdout: '{"addBook":{"id":"2","title":"Kim"}}' });
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node'.split(' ');
  expect(await inProject('tsc', [...flags, 'server.mts', 'call.mts'])).toMatchObject({ exitCode: 0, stdout: '' });
});

test.each([
  ['--exclude motto', ['Book', 'Books'], '"deny"'],
  ['--include add* --include motto', ['AddBook', 'Motto'], '"deny"'],
  ['--exclude book* --allow-mutation AddBook', ['AddBook', 'Motto'], '["AddBook"]'],
])('takes its fields from %s', async (flags, names, policy) => {
  const project = createProject({ 'api.graphql': SHELF });
  await run(project.directory, ['init', 'api.graphql', ...flags.split(' ')]);
  expect(operations(project)).toEqual(names);
  expect(project.read('server.mts')).toContain(`mutations: ${policy},`);
});

test("leaves a project's package.json alone, and installs only what it lacks", async () => {
  const manifest = '\uFEFF{"dependencies":{"graphql":"17","graphql-codegen-mcp":"*","tsx":"4"}}';
  const project = createProject({ 'api.graphql': SHELF, 'package.json': manifest });
  const { stdout } = await run(project.directory, ['init', 'api.graphql']);
  expect(project.read('package.json')).toBe(manifest);
  expect(printedCommands(stdout).slice(0, 2)).toEqual([
    "npm install 'zod@^4.2'",
    "npm install --save-dev '@graphql-codegen/cli@^7' '@modelcontextprotocol/client@^2'",
  ]);
});

test.each(['codegen.yml', 'schema.graphql', 'tools.mts', 'operations/Mine.graphql'])('stops at %s', async (file) => {
  const project = createProject({ 'api.graphql': SHELF, [file]: 'mine' });
  expectShortError(await run(project.directory, ['init', 'api.graphql']), `already has ${file.split('/')[0]}`);
  expect(filesIn(project.directory)).toEqual(['api.graphql', file]);
  expect(project.read(file)).toBe('mine');
});

test('does not write through a dangling link', async () => {
  const project = createProject({ 'api.graphql': SHELF });
  symlinkSync('elsewhere', project.path('package.json'));
  expectShortError(await run(project.directory, ['init', 'api.graphql']), 'Nothing was written');
  expect(readdirSync(project.directory)).toEqual(['api.graphql', 'package.json']);
});

describe('--no-code', () => {
  /** A link to the checkout stands in for an install. */
  function install(project: Project, dir = '.'): void {
    mkdirSync(project.path(`${dir}/node_modules`));
    symlinkSync(root, project.path(`${dir}/node_modules/graphql-codegen-mcp`));
  }

  test("writes a server that the printed settings start, with users' text as text and no token", async () => {
    const { endpoint, requests } = await startShelf();
    const project = createProject();
    const dir = "à b' ${HOME}";
    const scalars = { Day: { type: 'string', description: 'From ${HOME}: "x"\n# y' } };
    const { stdout } = await run(project.directory, [
      ...['init', `${endpoint}/$$'\${HOME}`, '--no-code', '--dir', dir, '--scalar-schemas', JSON.stringify(scalars)],
      ...['--header', `#X-'Key: ${TOKEN}`, '--header-env', 'Authorization=API', '--allow-mutation', 'AddBook'],
    ]);
    expect(readdirSync(project.path(dir))).toEqual(['mcp.yml', 'operations', 'package.json', 'schema.graphql']);
    expect([stdout, ...filesIn(project.directory).map(project.read)].join()).not.toContain(TOKEN);
    expect(project.read(`${dir}/package.json`)).not.toMatch(/tsx|codegen\/cli/);
    expect(printedCommands(stdout).slice(-2)).toEqual(['npm install', 'npx graphql-codegen-mcp start']);

    install(project, dir);
    expect(project.has(`${dir}/${/\$schema=(.*)/.exec(project.read(`${dir}/mcp.yml`))?.[1]}`)).toBe(true);
    const client = await connectAsPrinted(stdout, { GRAPHQL_HEADER__X__KEY: 'k: #1', API: TOKEN });
    expect(JSON.stringify(await client.listTools())).toContain('From ${HOME}');
    const { structuredContent } = await client.callTool({ name: 'AddBook', arguments: { title: 'Kim' } });
    expect(structuredContent).toEqual({ addBook: { id: '2', title: 'Kim' } });
    expect(requests.at(-1)?.headers).toMatchObject({ authorization: TOKEN, "#x-'key": 'k: #1' });
  });

  test('takes its endpoint from the environment, and denies mutations, even with no Query type', async () => {
    const { endpoint } = await startShelf();
    const project = createProject({ 'schema.graphql': 'type Mutation { clearShelf: Boolean }', 'codegen.yml': 'mine' });
    const { stdout } = await run(project.directory, ['init', 'schema.graphql', '--no-code']);
    expect(stdout).toContain('Mutations are denied until `mutations` in mcp.yml');
    install(project);
    const client = await connectAsPrinted(stdout, { GRAPHQL_ENDPOINT: endpoint });
    expect((await client.listTools()).tools).toEqual([]);
  });

  test.each([
    [['api.graphql'], 'already has mcp.yml'],
    [['--add'], "'--add' cannot be used with option '--no-code'"],
  ])('stops, given %s', async (args, text) => {
    const project = createProject({ 'api.graphql': SHELF, 'mcp.yml': 'mine' });
    expectShortError(await run(project.directory, ['init', '--no-code', ...args]), text);
    expect(filesIn(project.directory)).toEqual(['api.graphql', 'mcp.yml']);
  });
});

describe.runIf(process.platform === 'linux')('at a terminal', () => {
  const fields = Array.from({ length: 600 }, (_, index) => `item${index}: Int`);
  const schema = `type Query { ${fields.join(' ')} } type Mutation { reset: Int }`;

  /** util-linux's `script` gives the command a pseudo-terminal. */
  async function startInit() {
    const project = createProject({ 'api.graphql': schema });
    const line = 'stty rows 24 cols 100; exec "$CLI" init api.graphql';
    const options = { cwd: project.directory, env: { CLI: command, SHELL: '/bin/sh' }, reject: false };
    const terminal = execa('script', ['--quiet', '--return', '--command', line, '/dev/null'], options);
    onTestFinished(() => void terminal.kill());
    let screen = '';
    terminal.stdout.on('data', (text) => {
      screen += text;
    });
    const see = (text: string) => vi.waitFor(() => expect(stripVTControlCharacters(screen)).toContain(text), 60_000);
    async function type(keys: string, answer: string): Promise<void> {
      screen = '';
      terminal.stdin.write(keys);
      await see(answer);
    }
    await see('Which of the 601 root fields');
    await see('Item1');
    return { project, type, exitCode: () => terminal.then(({ exitCode }) => exitCode) };
  }

  test('searches hundreds of fields, and writes the chosen ones', async () => {
    const { project, type, exitCode } = await startInit();
    await type('item599', '1 match');
    await type('\t', 'Item599');
    await type(`${'\x7f'.repeat(7)}reset`, 'Reset (mutation)');
    await type('\t\r', 'Mutations are denied');
    expect(await exitCode()).toBe(0);
    expect(operations(project)).toEqual(['Item599', 'Reset']);
  });

  test('exits 130 on Ctrl-C', async () => {
    const { project, type, exitCode } = await startInit();
    await type('\x03', 'Nothing was written');
    expect(await exitCode()).toBe(130);
    expect(readdirSync(project.directory)).toEqual(['api.graphql']);
  });

  test('takes back what it wrote when a file has appeared meanwhile', async () => {
    const { project, type, exitCode } = await startInit();
    project.write({ 'server.mts': 'mine' });
    await type('\t\r', 'Nothing was written');
    expect(await exitCode()).toBe(2);
    expect(readdirSync(project.directory)).toEqual(['api.graphql', 'server.mts']);
    expect(project.read('server.mts')).toBe('mine');
  });
});
