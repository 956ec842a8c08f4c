// Installs the tarball in a user's project, generates, compiles and calls the tools.
import { cp, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { root } from '../support/paths.js';
import type { Env } from '../support/programs.js';
import type { Setup } from './matrix.js';

const COMMAND_TIMEOUT_MS = 600_000;
const INPUTS = ['schema.graphql', 'operations.graphql', 'codegen.yml'];

const SDK_PACKAGES = {
  1: { '@modelcontextprotocol/sdk': '1', '@modelcontextprotocol/server': '2' },
  2: { '@modelcontextprotocol/client': '2', '@modelcontextprotocol/server': '2' },
};

const INSTALL_FLAGS = {
  npm: ['--no-audit', '--no-fund'],
  // Without hoisting, a dependency that the package does not declare is not found.
  pnpm: ['--no-frozen-lockfile', '--config.hoist=false'],
};

/** Gives the versions that it ran. Throws, with the command's output, at the first step that fails. */
export async function checkProject(setup: Setup, folder: string, tarball: string, env: Env): Promise<string> {
  const dependencies = { ...setup.packages, ...SDK_PACKAGES[setup.sdk] };
  await writeProject(setup, folder, { ...dependencies, '@types/node': '20', 'graphql-codegen-mcp': `file:${tarball}` });

  const run = execa({ cwd: folder, env, timeout: COMMAND_TIMEOUT_MS });
  await run`${setup.installer} install --prefer-offline --ignore-scripts ${INSTALL_FLAGS[setup.installer]}`;
  await run`node_modules/.bin/graphql-codegen`;
  await run`node_modules/.bin/tsc`;
  await run`node on-node.js`;
  if ('workerd' in dependencies) await run`node on-workerd.mjs`;
  if ('undici' in dependencies) await run`node on-undici.mjs`;

  const { stdout: node } = await run`node --print process.versions.node`;
  const packages = await Promise.all(Object.keys(dependencies).map((name) => installedVersion(folder, name)));
  return [`node ${node}`, setup.installer, setup.type, ...packages].join(', ');
}

async function writeProject({ type, sdk }: Setup, folder: string, dependencies: Record<string, string>): Promise<void> {
  await cp(join(root, 'tests/versions/fixtures'), folder, { recursive: true });
  for (const file of INPUTS) await cp(join(root, 'tests/compatibility/fixtures/0.1.0', file), join(folder, file));
  if (dependencies.zod?.startsWith('3.')) await useZodExpressions(join(folder, 'codegen.yml'));
  await rename(join(folder, `sdk${sdk}.ts`), join(folder, 'sdk.ts'));
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, type, dependencies }));
}

/** Zod 3.25 cannot read a JSON Schema. */
async function useZodExpressions(config: string): Promise<void> {
  const text = await readFile(config, 'utf8');
  await writeFile(config, text.replace(/\{ type: string, pattern: "(.*)" \}/, '"z.string().regex(/$1/)"'));
}

async function installedVersion(folder: string, name: string): Promise<string> {
  const { version } = JSON.parse(await readFile(join(folder, 'node_modules', name, 'package.json'), 'utf8'));
  return `${name} ${version}`;
}
