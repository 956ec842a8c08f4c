// How long a large Python module takes to import, against `import pydantic` plus one model.
// Usage: npm run bench:python [-- FOLDER], where FOLDER has schema.graphql and operations/. docs/performance.md has the method.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { generate } from '@graphql-codegen/cli';
import { root } from '../../scripts/support/paths.js';
import { main, ScriptError } from '../../scripts/support/process.js';
import { pythonTools } from '../../scripts/support/python.js';
import { median } from './sampling.js';

const ROUNDS = 11;
const MAX_RATIO = 5;

const SIDES = {
  'pydantic and one model': 'import pydantic\nclass One(pydantic.BaseModel):\n    name: str',
  'with a .pyc': 'import cached',
  'without a .pyc': 'import uncached',
};

async function measure(project: string, cwd: string): Promise<void> {
  const output = { plugins: ['graphql-codegen-mcp'] };
  await generate({
    schema: join(project, 'schema.graphql'),
    documents: join(project, 'operations/**/*.graphql'),
    config: { emit: 'pydantic', skipDocumentsValidation: true },
    generates: { [join(cwd, 'cached.py')]: output, [join(cwd, 'uncached.py')]: output },
    silent: true,
  });
  const { python } = pythonTools();
  const run = (...args: string[]): string => execFileSync(python, args, { cwd, encoding: 'utf8' });
  run('-m', 'py_compile', 'cached.py');

  const sides = Object.entries(SIDES).map(([name, code]) => ({ name, code, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { code, times } of sides) {
      const timed = `import time\nstart = time.process_time()\n${code}\nprint(time.process_time() - start)`;
      times.push(1000 * Number(run('-B', '-c', timed)));
    }
  }

  console.log(`${run('--version').trim()}, ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
  console.log(`${project}: ${statSync(join(cwd, 'cached.py')).size} bytes, median CPU time of ${ROUNDS} processes`);
  const medians = sides.map(({ times }) => median(times));
  const ratios = medians.map((time) => time / (medians[0] ?? Number.NaN));
  for (const [index, { name }] of sides.entries()) {
    console.log(`${name}: ${medians[index]?.toFixed(0)} ms, ${ratios[index]?.toFixed(2)}x`);
  }
  if (!ratios.every((ratio) => ratio <= MAX_RATIO)) throw new ScriptError(`The limit is ${MAX_RATIO}x.`);
}

main(async () => {
  const project = resolve(process.argv[2] ?? join(root, '../shared/corpus/linear'));
  if (!existsSync(project)) throw new ScriptError(`${project} is absent. Name a folder with a schema and operations.`);
  mkdirSync(join(root, '.tmp'), { recursive: true });
  const folder = mkdtempSync(join(root, '.tmp', 'bench-'));
  try {
    await measure(project, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
