// From an empty folder to a tool call, with the packed package and nothing but the commands that `init` prints.

import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../../examples/clinic/backend/start.js';
import { pack } from '../../scripts/support/pack.js';
import { outsideEnv as env, temporaryFolder } from '../package/user-project.js';
import { isReleaseTier } from '../support/tier.js';
import { command, connectAsPrinted, printedCommands } from './command.js';

const folder = await temporaryFolder();

const launchers = {
  clone: async () => command,
  /** As `npx` installs it, but in a folder that is removed afterwards. */
  async tarball() {
    const prefix = join(folder, 'launcher');
    await execa({ cwd: folder, env })`npm install --prefix ${prefix} ${await pack(folder)}`;
    return join(prefix, 'node_modules/.bin/graphql-codegen-mcp');
  },
};

// A clone's first steps pack it and install the tarball, so they stand for both.
const sources = isReleaseTier ? (['tarball', 'clone'] as const) : (['clone'] as const);

test.for(sources)('init from a %s ends in a tool call', { timeout: 600_000 }, async (source) => {
  const backend = await startBackend({ allowList: 'off' });
  onTestFinished(backend.close);
  const cwd = join(folder, `clinic é ${source}`);
  await mkdir(cwd);
  const user = execa({ cwd, env });
  const init = await user(await launchers[source](), ['init', backend.url]);

  const commands = printedCommands(init.stdout);
  expect(commands.at(-1)).toBe('npx tsx call.mts SearchClinic');
  let output = '';
  for (const line of commands) output = (await user('sh', ['-c', line])).stdout;
  expect(JSON.parse(output).searchClinic.elems).toContainEqual(expect.objectContaining({ name: expect.any(String) }));
});

test.runIf(isReleaseTier)('init --no-code ends in a tool call', async () => {
  const backend = await startBackend({ allowList: 'off' });
  onTestFinished(backend.close);
  const user = execa({ cwd: folder, env, input: '' });
  const { stdout } = await user(command, ['init', backend.url, '--no-code', '--dir', 'no code é']);
  await user('sh', ['-ec', printedCommands(stdout).join('\n')]);

  const client = await connectAsPrinted(stdout);
  const { structuredContent } = await client.callTool({ name: 'SearchClinic', arguments: {} });
  expect(structuredContent).toHaveProperty('searchClinic.elems.0.name');
});
