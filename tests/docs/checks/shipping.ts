// What needs no install. tests/shipping has the rest.
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withMcpb } from '../../../scripts/support/mcpb.js';
import { root } from '../../../scripts/support/paths.js';
import { freePort } from '../../../scripts/support/ports.js';
import { startIssuer } from '../../auth/issuer.js';
import { toolNames } from '../../server/clients.js';
import { startBackend } from '../../support/backend.js';
import { createProject } from '../../support/project.js';
import { onLoopback, startApi } from '../api.js';
import { cover } from '../coverage.js';
import { createShell } from '../shell.js';

const shown = (part: string) => cover('docs/shipping.md', part).text;

function copyExample() {
  const project = createProject();
  cpSync(join(root, 'examples/no-code'), project.directory, { recursive: true });
  return project;
}

const readme = { init: cover('README.md', '--no-code'), start: cover('README.md', 'mcp start') };

test("the README's way with no code serves tools", async () => {
  const { endpoint } = await startApi();
  const shell = createShell(createProject().directory);
  await shell.run(onLoopback(readme.init.text, { 'https://api.example/graphql': endpoint }));
  const client = await shell.connect({ command: 'bash', args: ['-c', readme.start.text] });
  expect(await toolNames(client)).toContain('Clinics');
});

const [serverFile, deployment] = [shown('# mcp.yml'), shown('# deployment.yml')].map((text) => parse(text));

test("the example's server answers each probe, and drains within the grace period", async () => {
  const project = copyExample();
  expect(parse(project.read('mcp.yml'))).toMatchObject(serverFile);

  const { containers, terminationGracePeriodSeconds } = deployment.spec.template.spec;
  const [{ startupProbe, livenessProbe, readinessProbe, env }] = containers;
  expect(project.read('mcp.yml')).toContain(`drainDelayMs: \${${env[0].name}`);
  expect(Number(env[0].value) + 25_000).toBeLessThan(terminationGracePeriodSeconds * 1000);

  const api = await startBackend(() => ({ data: { __typename: 'Query' } }));
  const PORT = `${await freePort()}`;
  const at = (probe: { httpGet: { path: string } }) => `http://127.0.0.1:${PORT}${probe.httpGet.path}`;
  const { issuer: ISSUER } = await startIssuer();
  const variables = { PORT, ISSUER, API_URL: api.endpoint, API_TOKEN: 'token', MCP_URL: 'https://mcp.example/mcp' };
  await createShell(project.directory).start(readme.start.text, at(startupProbe), variables);
  expect((await fetch(at(livenessProbe))).status).toBe(200);
  expect(api.requests).toHaveLength(0);
  expect((await fetch(at(readinessProbe))).status).toBe(200);
  expect(api.requests).toHaveLength(1);
});

const validate = shown('mcpb validate');

test("the bundle's manifest passes `mcpb validate`", async () => {
  const options = { cwd: join(root, 'examples/no-code'), env: withMcpb(), shell: true };
  expect((await execa(validate.replace('npx @anthropic-ai/', ''), options)).stdout).toContain('passes');
});

const [json, toml] = [shown('mcpServers'), shown('[mcp_servers')];

test("the clients' settings start the example from any folder", async () => {
  const { command, args, env } = JSON.parse(json).mcpServers.shop;
  for (const value of [command, ...args, ...Object.values(env)]) expect(toml).toContain(`"${value}"`);

  const project = copyExample();
  mkdirSync(project.path('node_modules'));
  symlinkSync(root, project.path('node_modules/graphql-codegen-mcp'));
  const api = await startBackend(() => ({ data: { order: null } }));
  const local = onLoopback(json, { 'https://api.example/graphql': api.endpoint, '/path/to/shop': project.directory });
  const client = await createShell('/').connect(JSON.parse(local).mcpServers.shop);
  await client.callTool({ name: 'Order', arguments: { id: '1' } });
  expect(api.requests).toMatchObject([{ variables: { id: '1' }, headers: { authorization: 'Bearer ...' } }]);
});
