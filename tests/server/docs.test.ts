import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, repositoryRoot } from '../support/project.js';
import { typeCheck } from '../support/type-check.js';
import { notes } from './notes.js';

test('the files in docs/testing.md type-check, and their tests pass', () => {
  const page = readFileSync(join(repositoryRoot, 'docs/testing.md'), 'utf8');
  const files = Array.from(page.matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs), ([, name, source]) => [name, source]);
  const project = createProject({ ...Object.fromEntries(files), 'generated.ts': notes.source });
  const tests = project.path('shout.test.ts');

  expect(typeCheck([tests])).toEqual([]);
  const run = spawnSync(process.execPath, ['--import', 'tsx', '--test-reporter=tap', tests], { encoding: 'utf8' });
  expect(run.stdout).toMatch(/# pass 3\n# fail 0/);
});
