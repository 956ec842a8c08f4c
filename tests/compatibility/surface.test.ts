// What a release's user docs show keeps working. A name leaves only with its upgrade step in CHANGELOG.md.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../../scripts/support/paths.js';
import { run } from '../cli/command.js';
import { typeCheck } from '../support/type-check.js';

const SHARED_FLAGS = `--url --include --exclude --allow-mutation --allow-all-mutations --scalar-schemas
  --header --header-env --schema-header --schema-header-env`;

const COMMANDS = {
  dev: `--url --dir --config --project --output --allow-mutation --allow-all-mutations --header --header-env
    --discovery --port --host --allow-unauthenticated --allowed-host`,
  diff: '--format',
  init: `${SHARED_FLAGS} --dir --add --config --project --output`,
  serve: `${SHARED_FLAGS} --schema --explore --record --discovery --port --host --allow-unauthenticated --allowed-host`,
};

test('the documented exports, options and values are there', () => {
  expect(typeCheck([join(import.meta.dirname, 'surface.ts')])).toEqual([]);
});

test('the directives are where an editor is told to find them', () => {
  const file = createRequire(import.meta.url).resolve('graphql-codegen-mcp/directives.graphql');
  expect(file).toMatch(/directives\.graphql$/);
});

test("the command is at the path that clients' settings name", async () => {
  const { stdout } = await execa(process.execPath, [join(root, 'dist/cli/index.js'), '--version']);
  expect([manifest.bin['graphql-codegen-mcp'], stdout]).toEqual(['./dist/cli/index.js', manifest.version]);
});

test.each(Object.entries(COMMANDS))('%s has its documented flags', async (name, flags) => {
  const { stdout } = await run(root, [name, '--help']);
  const listed = stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  expect(listed).toEqual(expect.arrayContaining(['--help', '--version', ...flags.split(/\s+/)]));
});
