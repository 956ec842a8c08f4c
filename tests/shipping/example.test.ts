// examples/no-code, in a folder where only our tarball is installed, before its real Strawberry API.
import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { SERVER_CLIENT } from '../../examples/clinic/identity/accounts.js';
import { signIn } from '../../examples/clinic/identity/sign-in.js';
import { startIdentityProvider } from '../../examples/clinic/identity/start.js';
import { startDaemon } from '../../scripts/support/daemon.js';
import { withMcpb } from '../../scripts/support/mcpb.js';
import { pack } from '../../scripts/support/pack.js';
import { root } from '../../scripts/support/paths.js';
import { answers, freePort } from '../../scripts/support/ports.js';
import { pythonTools } from '../../scripts/support/python.js';
import { untilAnswering } from '../docs/shell.js';
import { outsideEnv, temporaryFolder } from '../package/user-project.js';
import { connect, failure, MODERN, rawRequest, toolNames } from '../server/clients.js';
import { snippet } from '../support/snippets.js';
import { buildImage } from './dockerfile.js';

const API_TOKEN = 'a-made-up-token';
const VERAS = { id: '1', customer: 'Vera', totalCents: 4200, refunded: false };

const folder = await temporaryFolder();
const project = join(folder, 'shop');
const command = join(project, 'node_modules/.bin/graphql-codegen-mcp');
const { python } = pythonTools();
const user = execa({ cwd: project, env: outsideEnv });

beforeAll(async () => {
  cpSync(join(root, 'examples/no-code'), project, { recursive: true });
  await user`npm install ./${basename(await pack(project))}`;
});

async function startStrawberry() {
  const port = await freePort();
  const API_URL = `http://127.0.0.1:${port}/graphql`;
  const options = { cwd: project, env: { API_TOKEN } };
  const refuses = async () => (await fetch(API_URL).catch(() => undefined))?.status === 401;
  onTestFinished(await startDaemon([python, '-B', '-m', 'uvicorn', 'api:app', '--port', `${port}`], options, refuses));
  return { API_URL, API_TOKEN };
}

/** The API and a real identity provider, with the variables that mcp.yml reads. */
async function startSurroundings() {
  const provider = await startIdentityProvider();
  onTestFinished(provider.close);
  const PORT = `${await freePort()}`;
  const origin = `http://127.0.0.1:${PORT}`;
  return { origin, env: { ...(await startStrawberry()), PORT, ISSUER: provider.issuer, MCP_URL: `${origin}/mcp` } };
}

test.for([
  { mode: 'auto', version: '2026-07-28' },
  { mode: 'legacy', version: '2025-11-25' },
])("Python's client signs in, reads and confirms a write, on $version", async ({ mode, version }) => {
  const { origin, env } = await startSurroundings();
  const options = { cwd: project, env: { ...outsideEnv, ...env } };
  onTestFinished(await startDaemon([command, 'start'], options, () => answers(`${origin}/ready`)));
  expect((await fetch(env.MCP_URL, rawRequest('tools/list'))).status).toBe(401);

  async function call(scopes: string[], names: string[], approvals: boolean[]) {
    const { clientId: client_id, clientSecret: client_secret } = SERVER_CLIENT;
    const account = { issuer: env.ISSUER, client_id, client_secret, scopes };
    const calls = names.map((name) => [name, { id: '1' }]);
    const input = JSON.stringify({ url: env.MCP_URL, mode, account, calls, approvals });
    const script = join(import.meta.dirname, 'client.py');
    return JSON.parse((await execa(python, ['-B', script], { input, env: { no_proxy: '*' } })).stdout);
  }

  const read = (refunded: boolean) => ({ structuredContent: { order: { ...VERAS, refunded } } });
  expect(await call(['profile'], ['Order'], [])).toMatchObject({ tools: ['Order'], results: [read(false)] });
  expect(
    await call(['orders:refund'], ['Refund', 'Order', 'Refund', 'Order', 'Refund'], [false, true, true]),
  ).toMatchObject({
    version,
    tools: ['Order', 'Refund'],
    questions: Array(3).fill(expect.stringContaining('Refund')),
    results: [
      failure(/did not confirm/),
      read(false),
      { isError: false, structuredContent: { refund: { id: '1', refunded: true } } },
      read(true),
      failure(/already refunded/),
    ],
  });
});

test("the saved schema is the API's, and `check` passes", async () => {
  const { env } = await startSurroundings();
  const { stdout } = await user({ env: { API_TOKEN } })`${python} -B -c ${'import api; print(api.schema)'}`;
  expect(readFileSync(join(project, 'schema.graphql'), 'utf8')).toBe(`${stdout}\n`);
  await user({ env: { ...outsideEnv, ...env } })`${command} check`;
});

test("the Dockerfile's steps give a server that is not root, and that stops on SIGTERM", async () => {
  // As a strict umask leaves them.
  chmodSync(join(project, 'mcp.yml'), 0o600);
  chmodSync(folder, 0o755);
  const cwd = join(folder, 'image');
  const image = await buildImage(project, cwd, outsideEnv);
  expect(image.user.uid).toBeGreaterThan(0);
  expect(image.env.LISTEN_HOST).toBe('0.0.0.0');

  const { origin, env } = await startSurroundings();
  const [program, ...args] = image.command;
  const server = execa(program, args, {
    cwd,
    extendEnv: false,
    env: { PATH: outsideEnv.PATH, ...image.env, ...env, LISTEN_HOST: '127.0.0.1' },
    // Only root can become another user.
    ...(process.getuid?.() === 0 && image.user),
  });
  onTestFinished(() => void server.kill());
  await Promise.race([server, untilAnswering(`${origin}/ready`)]);

  const token = await signIn(env.ISSUER, 'vera', { audience: env.MCP_URL });
  const client = await connect(MODERN, env.MCP_URL, { headers: { authorization: `Bearer ${token}` } });
  expect((await client.callTool({ name: 'Order', arguments: { id: '1' } })).structuredContent).toEqual({
    order: VERAS,
  });
  server.kill();
  expect((await server).exitCode).toBe(0);
});

test('the bundle holds only what the server reads, and its command answers from any folder', async () => {
  writeFileSync(join(project, 'secrets.txt'), API_TOKEN);
  const shown = snippet('docs/shipping.md', 'mcpb pack').text.replace('npx @anthropic-ai/', '');
  const packer = execa({ cwd: project, env: withMcpb(), shell: true });
  await packer(shown);
  await packer('mcpb unpack shop.mcpb ../unpacked');
  const unpacked = join(folder, 'unpacked');
  const files = 'desktop.yml manifest.json node_modules operations package.json schema.graphql';
  expect(readdirSync(unpacked).join(' ')).toBe(files);

  const { API_URL } = await startStrawberry();
  const values: Record<string, string> = {
    __dirname: unpacked,
    'user_config.api_url': API_URL,
    'user_config.api_token': API_TOKEN,
  };
  const manifest = readFileSync(join(unpacked, 'manifest.json'), 'utf8');
  const { server } = JSON.parse(manifest.replace(/\$\{(.+?)\}/g, (_, name: string) => String(values[name])));
  const client = new Client({ name: 'tests', version: '1' });
  await client.connect(new StdioClientTransport({ ...server.mcp_config, cwd: '/', stderr: 'ignore' }));
  onTestFinished(() => client.close());
  expect(await toolNames(client)).toEqual(['Order']);
  expect((await client.callTool({ name: 'Order', arguments: { id: '1' } })).structuredContent).toEqual({
    order: VERAS,
  });
});
