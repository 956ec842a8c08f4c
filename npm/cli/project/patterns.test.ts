import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fileSet } from './patterns.js';

const cwd = resolve('/Program Files (x86)/[app]');
const { has, mayHold } = fileSet(cwd, ['src\\**\\*.{ts,gql}', '!src/gen/**', './*.gql', '../shared', '**/.ops/*.gql']);

test.each(['src/a.ts', 'src/a/b.gql', 'top.gql', '../shared/a/b.graphql', 'lib/.ops/a.gql'])('takes %s', (file) => {
  expect(has(resolve(cwd, file))).toBe(true);
});

test.each(['src/a.md', 'src/gen/a.ts', 'src/.a.ts', 'lib/a.gql', '../shared2/a.graphql'])('leaves out %s', (file) => {
  expect(has(resolve(cwd, file))).toBe(false);
});

test('follows a folder whose case the config spells otherwise, and each folder above it', () => {
  const { has, mayHold } = fileSet(cwd, ['App/.Ops/*.gql']);
  expect([has(resolve(cwd, 'app/.ops/a.gql')), mayHold(resolve(cwd, 'app'))]).toEqual([true, true]);
  expect(mayHold(resolve(cwd, 'lib'))).toBe(false);
});

test('enters packages and hidden folders only by name, and no folder for a flat glob', () => {
  const folders = ['src/a', 'lib/.ops', 'src/node_modules', '.git'];
  expect(folders.map((folder) => mayHold(resolve(cwd, folder)))).toEqual([true, true, false, false]);
  expect(fileSet(cwd, ['*.gql']).mayHold(resolve(cwd, 'src'))).toBe(false);
});
