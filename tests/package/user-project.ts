// A user's project. It lives outside the checkout, where our own node_modules cannot cover for a missing dependency.
import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect } from 'vitest';
import { withMcpCheckers } from '../../scripts/support/mcp-checkers.js';
import { root } from '../../scripts/support/paths.js';
import { onLoopback, startApi } from '../docs/api.js';
import { filesOf, SNIPPETS, snippet } from '../support/snippets.js';

export type ModuleFormat = 'module' | 'commonjs';

export const outsideEnv = {
  // The checkout's commands must not cover for one that the project lacks.
  PATH: process.env.PATH?.split(delimiter)
    .filter((entry) => !entry.includes('node_modules'))
    .join(delimiter),
  NODE_ENV: undefined,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** A folder that is removed after the file's tests. */
export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'graphql-codegen-mcp-'));
  afterAll(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

const inReadme = (part: string | RegExp) => snippet('README.md', part).text;

/** Runs the README's two installs in an empty project, with `spec` in place of the package's name. */
export async function install(project: string, spec: string, env: NodeJS.ProcessEnv): Promise<void> {
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{}');
  const quietly = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  const options = { cwd: project, env: { ...env, ...quietly, SPEC: spec }, shell: true };
  await execa(inReadme('npm install graphql-codegen-mcp').replace('graphql-codegen-mcp', '"$SPEC"'), options);
  await execa(inReadme('npm install --save-dev'), options);
}

/** Saves the README's files and runs its commands, with only the API's URL changed. */
export async function expectReadmeToWork(project: string, env: NodeJS.ProcessEnv): Promise<void> {
  const api = await startApi();
  const files = filesOf(SNIPPETS.filter(({ page }) => page === 'README.md'));
  for (const [file, text] of Object.entries(files)) {
    await mkdir(dirname(join(project, file)), { recursive: true });
    await writeFile(join(project, file), onLoopback(text, { 'https://api.example/graphql': api.endpoint }));
  }
  await execa(inReadme(/^npx graphql-codegen$/), { cwd: project, env, shell: true });

  // The inspector is the tests' installed copy, with the Node that it needs. It keeps settings in the home folder.
  const call = inReadme('npx tsx server.mts').replace('npx @modelcontextprotocol/inspector', 'mcp-inspector');
  const inspecting = { PATH: withMcpCheckers().PATH, HOME: dirname(project) };
  const { stdout } = await execa(call, { cwd: project, env: inspecting, shell: true, input: '' });
  expect(JSON.parse(stdout).structuredContent.clinics).toHaveLength(2);
  expect(api.requests.at(-1)?.variables).toEqual({ city: 'Moscow' });
}

/** Generates a module, compiles it with the fixture's `main.ts`, and returns what that prints. */
export async function generateAndRun(project: string, format: ModuleFormat, env: NodeJS.ProcessEnv): Promise<unknown> {
  const cwd = join(project, format);
  await cp(new URL('fixtures/project', import.meta.url), cwd, { recursive: true });
  await writeFile(join(cwd, 'package.json'), JSON.stringify({ type: format }));

  const run = execa({ cwd, env });
  await run`${join(project, 'node_modules/.bin/graphql-codegen')}`;
  const nodeTypes = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  // Unlike nodenext, node16 refuses to require ESM, so it notices declarations of the wrong format.
  await run`${join(root, 'node_modules/.bin/tsc')} --strict --declaration --module node16 ${nodeTypes} main.ts`;
  return JSON.parse((await run`node main.js`).stdout);
}

export function expectedOutput(format: ModuleFormat) {
  return { format, plugin: 'function', tools: ['Greeting'], greeting: 'Hello, Ada' };
}
