// Runs the acceptance checks in `../shared` against the packed package, then checks the size of what they generated.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { filesIn, root, withScratchFolder } from './support/paths.js';
import { main, run, ScriptError } from './support/process.js';

/** A quarter of what the usual stack of four plugins writes for each corpus. */
const MAX_MODULE_BYTES = { saleor: 1_640_000, linear: 2_200_000 };

const USUAL = [
  'cases',
  'calls',
  'reports',
  'no-code',
  'hosted',
  'defaults',
  'guards',
  'scripts',
  'load',
  'search',
  'corpus',
  'outcomes',
  'starters',
];

/** The cases that fail because they are themselves wrong. Any other failure, or another count, fails the run. */
const FAULTY_CASES = [
  // Codegen itself refuses these operations with any plugin, since the case does not turn off the rule that they break.
  // tests/cli/generate.test.ts makes the same comparison with that rule off.
  /^FAIL `generate` writes the host's bytes: .*GraphQL Document Validation failed/,
  // The case takes the namespace `packet` for a payload. Its five deletions return a string, and so no record.
  /^FAIL dataspace-shop: writes give their record: 19 of 24$/,
  // Twelve writes return a row whose key is not named `id`. The case takes its list of related rows for the record.
  /^FAIL hasura-cdb: writes give their record: 162 of 174$/,
];

/** Checks to run in place of the usual ones, such as `strain`, which needs a quiet machine. */
const named = process.argv.slice(2);

const shared = join(root, '../shared');
const runner = join(shared, 'acceptance/run');
// Outside the checkout, where the package's name can only mean the installed tarball.
const project = process.env.ACCEPTANCE_DIR || join(tmpdir(), 'graphql-codegen-mcp-acceptance');

await main(async () => {
  if (!existsSync(runner)) {
    console.error('Skipping the acceptance and module size checks: ../shared is absent.');
    return;
  }
  await withScratchFolder((folder) => {
    const tarball = pack(folder);
    for (const check of named.length > 0 ? named : USUAL) runCheck(tarball, check);
  });
  if (named.length === 0) checkModuleSizes();
});

function runCheck(tarball: string, check: string): void {
  const env = { ...process.env, ACCEPTANCE_DIR: project };
  const { status, stdout } = spawnSync(runner, [tarball, check], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 2],
  });
  console.error(`${check}: ${stdout}`);
  const excused = stdout.split('\n').filter((line) => FAULTY_CASES.some((faulty) => faulty.test(line))).length;
  const isExcused = excused > 0 && stdout.includes(` passed, ${excused} failed`);
  if (status !== 0 && !isExcused) throw new ScriptError(`The acceptance check ${check} failed.`);
}

function pack(emptyFolder: string): string {
  run('npm', ['pack', '--loglevel=error', '--pack-destination', emptyFolder]);
  return join(emptyFolder, ...filesIn(emptyFolder));
}

function checkModuleSizes(): void {
  for (const [name, limit] of Object.entries(MAX_MODULE_BYTES)) {
    const { moduleBytes } = JSON.parse(readFileSync(join(project, 'out', `${name}.sizes.json`), 'utf8'));
    const report = `The ${name} module has ${moduleBytes} bytes; the limit is ${limit}.`;
    if (!(moduleBytes <= limit)) throw new ScriptError(report);
    console.error(report);
  }
}
