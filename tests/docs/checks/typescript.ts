// Every TypeScript snippet is type-checked as it stands, then run with its addresses on loopback.
import { transformSync } from 'esbuild';
import { execa } from 'execa';
import { decodeJwt } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../../scripts/support/ports.js';
import { API_AUDIENCE, SERVER_AUDIENCE, SERVER_CLIENT, signIn, startProvider } from '../../auth/support.js';
import { connect, MODERN, toolNames } from '../../server/clients.js';
import { generate, OUTPUT, PLUGIN } from '../../support/codegen.js';
import type { Files } from '../../support/project.js';
import { filesOf, type Snippet, snippet } from '../../support/snippets.js';
import { typeCheck } from '../../support/type-check.js';
import { clinicFile, onLoopback, schema, searchClinicByCity, startApi } from '../api.js';
import { configs, hostConfigOf } from '../configs.js';
import { coverAll } from '../coverage.js';
import { untilAnswering } from '../shell.js';

/** What a snippet with no import takes for granted. A whole program gets none of it. */
const SURROUNDINGS = `
  import { McpServer } from '@modelcontextprotocol/server';
  import { contextFromSdk, createRuntime, OperationError, observeTool, successResult } from 'graphql-codegen-mcp/runtime';
  import { createHandler, serve } from 'graphql-codegen-mcp/server';
  import { Hono } from 'hono';
  import * as z from 'zod';
  import { allMcpTools, SearchClinicByCityDocument } from './tools.js';

  const endpoint = 'https://api.example/graphql';
  const auth = { issuer: 'https://id.example', audience: 'https://mcp.example/mcp' };
  const [clinicTools, clinicUrl, shopTools, shopUrl, shopKey] = [allMcpTools, endpoint, allMcpTools, endpoint, 'key'];
  const [app, server] = [new Hono(), new McpServer({ name: 'docs', version: '1' })];
  const { execute } = createRuntime({ endpoint });
  const [config, audit] = [{ inputSchema: z.object({ cityName: z.string() }) }, console.error];
  const extract = async (texts: string[], _options: object) => ({ tolist: () => texts.map(({ length }) => [length, 1]) });
  const keys = { find: async (_subject: unknown): Promise<string | undefined> => 'key' };
`;

// tests/deployment/mounts.test.ts, agents.ts and tests/views check and run those of these pages, and try-model.mts.
const RUN_ELSEWHERE = ['docs/your-server.md', 'docs/agents.md', 'docs/views.md'];
const programs = coverAll(({ language }) => language === 'ts')
  .filter(({ page, file }) => !RUN_ELSEWHERE.includes(page) && file !== 'try-model.mts')
  .concat(snippet('docs/your-server.md', 'registerTool'));

const sourceOf = ({ text }: Snippet) => (/^import /m.test(text) ? text : SURROUNDINGS + text);
const fileOf = ({ file, place }: Snippet) => file ?? `${place.replace(/\W/g, '-')}.ts`;

const { project, source: toolsSource } = await generate({
  schema,
  operations: {
    'search.graphql': searchClinicByCity,
    'create.graphql': clinicFile('operations/createClinic.graphql'),
    'echo.graphql': 'query echo($text: String) { echo(text: $text) }',
  },
  host: {
    generates: { [OUTPUT]: { plugins: [PLUGIN] }, 'tools.json': { plugins: [PLUGIN], config: { emit: 'manifest' } } },
  },
});

// As `init` names the module.
project.write({ 'tools.mts': toolsSource });

test('the TypeScript passes strict tsc, and each config fits McpPluginConfig', () => {
  // The plugin leaves a key that it does not know to other plugins, so only the type can refuse one.
  const typedConfigs = configs.map((it) => {
    const { config, generates } = hostConfigOf(it);
    const all = [config, ...Object.values<{ config?: object }>(generates).map((output) => output.config)];
    const typed = `${JSON.stringify(all.filter(Boolean))} satisfies import('graphql-codegen-mcp').McpPluginConfig[]`;
    return [fileOf(it), `export default ${typed};`];
  });
  const files: Files = Object.fromEntries([...programs.map((it) => [fileOf(it), sourceOf(it)]), ...typedConfigs]);
  project.write(files);
  expect(typeCheck(Object.keys(files).map(project.path), { noUnusedLocals: false })).toEqual([]);
});

const testing = programs.filter(({ page }) => page === 'docs/testing.md');

test('the tests in docs/testing.md pass', async () => {
  project.write(filesOf(testing));
  const { stdout } = await execa(process.execPath, [
    '--import=tsx',
    '--test-reporter=tap',
    project.path('shout.test.ts'),
  ]);
  expect(stdout).toMatch(/# pass 3\n# fail 0/);
});

/** Saves TypeScript as JavaScript, which starts sooner than through tsx. */
function saveCompiled(file: string, source: string): string {
  project.write({ [file]: transformSync(source, { loader: 'ts' }).code });
  return project.path(file);
}

type Call = [name: string, args: Record<string, unknown>];

const search: Call = ['SearchClinicByCity', { cityName: 'Lis' }];

/** The call to make of a server, where it is not `search`. */
const CALLS = new Map<Snippet, Call>([
  [snippet('docs/explore.md', 'introspect('), ['execute_graphql', { query: '{ echo }' }]],
  [snippet('docs/explore.md', 'toolsFromUrl'), ['Clinics', { city: 'Lis' }]],
  [snippet('docs/large-apis.md', 'mutations'), ['call_read_tool', { name: search[0], arguments: search[1] }]],
  [snippet('docs/large-apis.md', 'embed'), ['search_tools', { query: 'clinics' }]],
  [snippet('docs/first-tool.md', 'defineTool'), ['CountClinics', search[1]]],
  [snippet('docs/server.md', 'groups'), [`shop_${search[0]}`, search[1]]],
]);

test.for(programs.filter((it) => !testing.includes(it)))('the TypeScript at $place runs', async (program) => {
  const [api, { issuer }, port] = await Promise.all([startApi(), startProvider(), freePort()]);
  const source = onLoopback(sourceOf(program), {
    'https://api.example/graphql': api.endpoint,
    'https://id.example': issuer,
    'https://partners.example': `${issuer}/partners`,
    'https://sso.example': issuer,
    'https://login.microsoftonline.com': issuer,
    'https://cognito-idp.REGION.amazonaws.com': issuer,
    "scopePrefix: 'https://mcp.example": `scopePrefix: 'http://127.0.0.1:${port}`,
    "resource: 'https://mcp.example": `resource: 'http://127.0.0.1:${port}`,
    'https://mcp.example/mcp': SERVER_AUDIENCE,
    'clinic-api': API_AUDIENCE,
    '0.0.0.0': '127.0.0.1',
    'port: 3000': `port: ${port}`,
    "'tools.json'": JSON.stringify(project.path('tools.json')),
    "'recorded'": JSON.stringify(project.path('recorded')),
  });
  for (const module of ['run/tools.js', 'run/tools.mjs']) saveCompiled(module, toolsSource);
  const script = saveCompiled(`run/${fileOf(program)}.mjs`, source);
  const env = { CLIENT_SECRET: SERVER_CLIENT.clientSecret, CI_KEY: crypto.randomUUID() };
  const start = () => execa(process.execPath, [script], { env, input: '' });

  if (!/\bserve\(|server\.connect\(/.test(program.text)) {
    expect(await start()).toMatchObject({ exitCode: 0 });
    return;
  }

  async function connectOverHttp() {
    const child = start();
    onTestFinished(() => void child.kill('SIGKILL'));
    await Promise.race([child, untilAnswering(`http://127.0.0.1:${port}/health`)]);
    const headers = { authorization: `Bearer ${await signIn(issuer, 'vera')}` };
    return connect(MODERN, `http://127.0.0.1:${port}/mcp`, { headers });
  }
  const isHttp = program.text.includes('port:');
  const client = await (isHttp ? connectOverHttp() : connect('SDK 2 on 2025-11-25', { script }));
  const [name, args] = CALLS.get(program) ?? search;
  expect(await toolNames(client)).toContain(name);
  expect(await client.callTool({ name, arguments: args })).toMatchObject({ structuredContent: {} });

  const token = api.requests.at(-1)?.headers.authorization?.replace('Bearer ', '') ?? '';
  if (source.includes('upstreamAuth')) expect(decodeJwt(token)).toMatchObject({ sub: 'vera', aud: API_AUDIENCE });
  if (source.includes('scopeChallenge')) {
    await expect(client.readResource({ uri: 'clinic://moscow' })).rejects.toThrow(/scope/i);
  }
});
