// Files as editors on Windows save them.
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { expectShortError, run } from './command.js';

const SDL = '"Villes"\ntype Query {\n  "À Besançon"\n  town(name: String): String\n}\n';

async function withFile(bytes: Buffer, ...args: string[]) {
  const project = createProject({ 'clean.graphql': SDL });
  writeFileSync(project.path('saved'), bytes);
  return { project, result: await run(project.directory, args) };
}

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${SDL}`, 'utf16le'), 'saved is UTF-16'],
  ['big-endian UTF-16 with no BOM', Buffer.from(SDL, 'utf16le').swap16(), 'saved is UTF-16'],
  ['Latin-1', Buffer.from(SDL, 'latin1'), 'saved is not UTF-8'],
])('each command names the cause for a file in %s', async (_, bytes, cause) => {
  expectShortError((await withFile(bytes, 'init', 'saved')).result, cause);
  expectShortError((await withFile(bytes, 'init', 'clean.graphql', '--scalar-schemas', 'saved')).result, cause);
  expectShortError((await withFile(bytes, 'diff', 'saved', 'saved')).result, cause);
});

test('a BOM and CRLF change nothing', async () => {
  const { project, result } = await withFile(Buffer.from(`\uFEFF${SDL.replaceAll('\n', '\r\n')}`), 'init', 'saved');
  expect(result.exitCode).toBe(0);
  expect(project.read('operations/Town.graphql')).toBe('query town($name: String) {\n  town(name: $name)\n}\n');
  expect(project.read('schema.graphql')).toContain('À Besançon');
});
