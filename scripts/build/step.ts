// Runs one part of the build when its inputs have changed, and moves what it wrote into `dist/`.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesIn, root, withScratchFolder } from '../support/paths.js';

export interface Step {
  name: string;
  /** The files and folders that decide the output, relative to the checkout. Tests among them do not count. */
  inputs: string[];
  /** Fills an empty folder with this step's share of `dist/`. */
  build(outDir: string): void | Promise<void>;
}

/** What a step last built, and from what. */
interface Stamp {
  fingerprint: string;
  outputs: string[];
}

const dist = join(root, 'dist');

export async function runStep(step: Step): Promise<void> {
  const stampFile = join(dist, '.stamps', `${step.name}.json`);
  const last: Stamp | undefined = existsSync(stampFile) ? JSON.parse(readFileSync(stampFile, 'utf8')) : undefined;
  const fingerprint = fingerprintOf(step.inputs);
  if (last?.fingerprint === fingerprint && last.outputs.every((file) => existsSync(join(dist, file)))) return;

  console.error(`Building ${step.name}`);
  await withScratchFolder(async (outDir) => {
    await step.build(outDir);
    const outputs = filesIn(outDir);
    replaceOutputs(outDir, outputs, last?.outputs ?? []);
    mkdirSync(dirname(stampFile), { recursive: true });
    writeFileSync(stampFile, JSON.stringify({ fingerprint, outputs } satisfies Stamp));
  });
}

function fingerprintOf(inputs: string[]): string {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(expand)) hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest('hex');
}

function expand(input: string): string[] {
  const path = join(root, input);
  const files = statSync(path).isDirectory() ? filesIn(path).map((file) => join(input, file)) : [input];
  return files.filter((file) => !file.endsWith('.test.ts'));
}

/** Renames file by file, so that a running test or watcher never meets a missing or half-written one. */
function replaceOutputs(outDir: string, outputs: string[], previous: string[]): void {
  for (const file of outputs) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    renameSync(join(outDir, file), join(dist, file));
  }
  for (const file of previous) {
    if (!outputs.includes(file)) rmSync(join(dist, file), { force: true });
  }
}
