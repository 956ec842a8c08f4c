// The plugin, the whole command and the module, against what a team would use today.
import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { root } from '../../scripts/support/paths.js';
import { ScriptError } from '../../scripts/support/process.js';
import { generation } from './codegen.js';
import { type Project, writeProject } from './projects.js';
import { interleave, type Row } from './sampling.js';

export async function* plugins(scratch: string, project: Project, rounds: number): AsyncGenerator<Row> {
  const [mine, theirs] = [generation(scratch, project, 'ours'), generation(scratch, project, 'peer')];
  const { ours, peer } = await interleave(rounds, { ours: mine.runPlugins, peer: theirs.runPlugins });
  const row = { project: project.name };
  const megabytes = (file: string) => statSync(file).size / 1e6;
  yield { ...row, measure: 'Plugin, cold / peer', unit: 'ms', ours: ours.ms, other: peer.ms, must: 1 / 12 };
  yield { ...row, measure: 'Peak memory / peer', unit: 'MB', ours: ours.peakMb, other: peer.peakMb };
  yield {
    ...row,
    measure: 'Module size / peer',
    unit: 'MB',
    ours: megabytes(mine.module),
    other: megabytes(theirs.module),
    must: 1 / 4,
  };
}

export async function* command(scratch: string, project: Project, rounds: number): AsyncGenerator<Row> {
  const { ours, empty } = await interleave(rounds, {
    ours: generation(scratch, project, 'ours').runCommand,
    empty: generation(scratch, project, 'empty').runCommand,
  });
  yield {
    project: project.name,
    measure: 'Whole command / empty plugin',
    unit: 'ms',
    ours: ours.ms,
    other: empty.ms,
    must: 1.15,
  };
}

export async function* withoutHost(scratch: string, project: Project, rounds: number): AsyncGenerator<Row> {
  const { ours, peer } = await interleave(rounds, {
    ours: generation(scratch, project, 'ours').runWithoutHost,
    peer: generation(scratch, project, 'peer').runCommand,
  });
  const measure = "`generate` / the peer's whole command";
  yield { project: project.name, measure, unit: 'ms', ours: ours.ms, other: peer.ms, must: 1 / 6 };
}

/** Generates a module, and gives the function that times strict `tsc` on it. */
async function typeChecker(scratch: string, project: Project, plugins: 'ours' | 'peer') {
  const { module, runPlugins } = generation(scratch, project, plugins, { validate: false });
  await runPlugins();
  const compilerOptions = {
    noEmit: true,
    strict: true,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2022',
    types: [],
  };
  writeFileSync(join(dirname(module), 'tsconfig.json'), JSON.stringify({ compilerOptions, files: [module] }));
  return async () => {
    const run = await execa(join(root, 'node_modules/.bin/tsc'), { cwd: dirname(module), reject: false });
    // The peer's module has type errors of its own on real schemas. It is timed all the same.
    if (run.failed && (plugins === 'ours' || !run.stdout.includes('error TS'))) throw new ScriptError(run.message);
    return { ms: run.durationMs };
  };
}

export async function* tsc(scratch: string, project: Project, rounds: number): AsyncGenerator<Row> {
  const { ours, peer } = await interleave(rounds, {
    ours: await typeChecker(scratch, project, 'ours'),
    peer: await typeChecker(scratch, project, 'peer'),
  });
  yield { project: project.name, measure: 'Strict tsc / peer', unit: 'ms', ours: ours.ms, other: peer.ms, must: 1 / 6 };
}

export async function* tscScaling(scratch: string, rounds: number): AsyncGenerator<Row> {
  const checker = (operations: number) => {
    const size = { operations, fragments: operations, types: 300 };
    return typeChecker(scratch, writeProject(join(scratch, `operations-${operations}`), size), 'ours');
  };
  const { base, doubled } = await interleave(rounds, { base: await checker(1000), doubled: await checker(2000) });
  const measure = 'Strict tsc, 2,000 operations / 1,000';
  yield { project: 'generated', measure, unit: 'ms', ours: doubled.ms, other: base.ms, must: 2.5 };
}

const BASE = { operations: 300, fragments: 300, types: 300 };

export async function* scaling(scratch: string, rounds: number): AsyncGenerator<Row> {
  const runner = (name: string, size: typeof BASE) =>
    generation(scratch, writeProject(join(scratch, name), size), 'ours', { validate: false }).runPlugins;
  const larger = {
    operations: runner('operations', { ...BASE, operations: BASE.operations * 10 }),
    fragments: runner('fragments', { ...BASE, fragments: BASE.fragments * 10 }),
    schema: runner('schema', { ...BASE, types: BASE.types * 10 }),
    project: runner('project', { operations: 3000, fragments: 3000, types: 3000 }),
  };
  const { base, ...grown } = await interleave(rounds, { base: runner('base', BASE), ...larger });
  for (const [what, { ms, engineMb }] of Object.entries(grown)) {
    const row = { project: 'generated', must: 12 };
    yield { ...row, measure: `Time, with ten times the ${what}`, unit: 'ms', ours: ms, other: base.ms };
    yield {
      ...row,
      measure: `Engine memory, with ten times the ${what}`,
      unit: 'MB',
      ours: engineMb,
      other: base.engineMb,
    };
  }
}
