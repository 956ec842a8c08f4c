// The command line, and the proxy's config.
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { freePort } from '../../../scripts/support/ports.js';
import { NGINX, withProgram } from '../../../scripts/support/programs.js';
import { printedCommands } from '../../cli/command.js';
import { books, edited } from '../../review/books.js';
import { contractOf } from '../../review/contracts.js';
import { toolNames } from '../../server/clients.js';
import { eventually } from '../../server/servers.js';
import { createProject } from '../../support/project.js';
import { filesOf, type Snippet } from '../../support/snippets.js';
import { onLoopback, startApi } from '../api.js';
import { cover, coverAll } from '../coverage.js';
import { createShell } from '../shell.js';

async function startUser() {
  const api = await startApi();
  const project = createProject();
  const local = ({ text }: Pick<Snippet, 'text'>) => onLoopback(text, { 'https://api.example/graphql': api.endpoint });
  return { api, project, local, shell: createShell(project.directory) };
}

const readmeFiles = coverAll(({ page, file }) => page === 'README.md' && file !== undefined);

const serveLines = ['README.md', 'docs/cli.md'].map((page) => cover(page, 'npx graphql-codegen-mcp serve'));
const serveSettings = cover('docs/first-tool.md', '"command"');

test("`serve` lists tools, and with the client's settings sends their header", async () => {
  const { api, local, shell } = await startUser();
  for (const line of serveLines) {
    expect(await toolNames(await shell.connect({ command: 'bash', args: ['-c', local(line)] }))).toContain('Clinics');
  }

  api.requests.length = 0;
  const client = await shell.connect(JSON.parse(local(serveSettings)));
  await client.callTool({ name: 'Echo', arguments: {} });
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer ...', 'Bearer ...']);
});

const init = {
  fromUrl: cover('docs/first-tool.md', 'init https'),
  fromFile: cover('docs/cli.md', 'init schema.json'),
  // tests/cli/first-call.test.ts runs what is printed.
  printed: ['npm install', 'npx graphql-codegen --config', 'call.mts'].map(
    (part) => cover('docs/first-tool.md', part).text,
  ),
};

test('`init` writes a project from a URL and from a file, and prints the commands shown', async () => {
  const { api, project, local, shell } = await startUser();
  // From a clone, a command that packs it comes first.
  expect(printedCommands(await shell.run(local(init.fromUrl))).slice(1)).toEqual(init.printed);

  const body = JSON.stringify({ query: api.requests[0]?.query });
  project.write({ 'schema.json': await (await fetch(api.endpoint, { method: 'POST', body })).text() });
  await shell.run(local(init.fromFile));
  expect(['SearchClinic', 'Echo'].map((name) => project.has(`mcp/operations/${name}.graphql`))).toEqual([true, false]);
});

const editing = { dev: cover('docs/first-tool.md', 'mcp dev'), add: cover('docs/first-tool.md', 'init --add') };

test('`dev` serves the operation that `init --add` writes', async () => {
  const { project, local, shell } = await startUser();
  project.write(filesOf(readmeFiles.map((it) => ({ ...it, text: local(it) }))));
  const client = await shell.connect({ command: 'bash', args: ['-c', local(editing.dev)] });
  expect(await toolNames(client)).toEqual(['SearchClinics']);

  await shell.run(editing.add.text);
  await eventually(async () => expect(await toolNames(client)).toEqual(['Echo', 'SearchClinics']));
});

const check = cover('docs/cli.md', 'npx graphql-codegen-mcp check');

test('`check` passes the tools of a codegen project', async () => {
  const { api, project, local, shell } = await startUser();
  project.write(filesOf(readmeFiles.map((it) => ({ ...it, text: local(it) }))));
  expect(await shell.run(`GRAPHQL_ENDPOINT=${api.endpoint} ${check.text}`)).toContain('Checked 1 tool: 0 would fail');
});

const diff = cover('docs/review.md', 'diff OLD.json');

test('`diff` compares two contracts', async () => {
  const next = edited({ '{ id title }': '{ id title price }' });
  const project = createProject({ 'OLD.json': contractOf(books), 'NEW.json': contractOf(next) });
  expect(await createShell(project.directory).run(diff.text)).toContain('price: is newly exposed');
});

const nginx = cover('docs/production.md', 'upstream mcp');

// tests/deployment sends calls through the same settings.
test("nginx takes the proxy's config, less its certificate", async () => {
  const site = nginx.text.replace('443 ssl', `127.0.0.1:${await freePort()}`).replace(/ssl_certificate.*/g, '');
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const user = process.getuid?.() === 0 ? 'user root;' : '';
  const { directory } = createProject({
    'nginx.conf': `${user} pid nginx.pid; events {} http { access_log off; ${paths.join(' ')} ${site} }`,
  });
  const args = ['-t', '-p', directory, '-c', 'nginx.conf', '-e', 'stderr'];
  expect((await execa('nginx', args, { env: withProgram(NGINX) })).stderr).toContain('test is successful');
});
