// Runs the acceptance checks in `../shared` against the packed package, then checks the size of what they generated.
import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { filesIn, root, withScratchFolder } from './support/paths.js';
import { main, run, ScriptError } from './support/process.js';

/** A third of what the usual stack of four plugins writes for each corpus. */
const MAX_MODULE_BYTES = { saleor: 2_200_000, linear: 2_930_000 };

const runner = join(root, '../shared/acceptance/run');
// Outside the checkout, where the package's name can only mean the installed tarball.
const project = process.env.ACCEPTANCE_DIR || join(tmpdir(), 'graphql-codegen-mcp-acceptance');

await main(async () => {
  if (!existsSync(runner)) {
    console.error('Skipping the acceptance and module size checks: ../shared is absent.');
    return;
  }
  await withScratchFolder((folder) => {
    const tarball = pack(folder);
    for (const check of ['cases', 'corpus']) run(runner, [tarball, check], { ...process.env, ACCEPTANCE_DIR: project });
  });
  checkModuleSizes();
});

function pack(emptyFolder: string): string {
  run('npm', ['pack', '--loglevel=error', '--pack-destination', emptyFolder]);
  return join(emptyFolder, ...filesIn(emptyFolder));
}

function checkModuleSizes(): void {
  for (const [corpus, limit] of Object.entries(MAX_MODULE_BYTES)) {
    const { moduleBytes } = JSON.parse(readFileSync(join(project, 'out', `${corpus}.sizes.json`), 'utf8'));
    const report = `The ${corpus} module has ${moduleBytes} bytes; the limit is ${limit}.`;
    if (!(moduleBytes <= limit)) throw new ScriptError(report);
    console.error(report);
  }
}
