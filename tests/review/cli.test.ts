import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { root } from '../../scripts/support/paths.js';
import { createProject, type Files } from '../support/project.js';
import { snippet } from '../support/snippets.js';
import { books, configured, deleteBook, edited } from './books.js';
import { contractOf } from './contracts.js';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const command = join(root, manifest.bin['graphql-codegen-mcp']);
const block = (part: string) => snippet('docs/review.md', part).text;

const old = contractOf(books);
const next = edited({
  'title: String!': 'title: String',
  '{ id title }': '{ id title price }',
  HISTORY: 'HISTORY POETRY',
});
next.operations += deleteBook;

function run(files: Files, ...args: string[]) {
  const cwd = createProject({ 'old.json': old, ...files }).directory;
  return execa(command, args, { cwd, reject: false, stripFinalNewline: false });
}
const diffWith = (contract: string, ...args: string[]) =>
  run({ 'new.json': contract }, 'diff', 'old.json', 'new.json', ...args);

describe('the command', () => {
  test('has a version and help', async () => {
    expect(await run({}, '--version')).toMatchObject({ exitCode: 0, stdout: `${manifest.version}\n` });
    expect(await run({}, '--help')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('diff') });
  });

  test('prints what the manual shows, and exits 1 on a breaking change', async () => {
    const only = { include: 'marked', tools: { findBooks: {}, deleteBook: {} } };
    const files = {
      'old.json': contractOf({ ...books, config: { ...only, tools: { findBooks: {} } } }),
      'new.json': contractOf({ ...next, config: only }),
    };
    expect(await run(files, 'diff', 'old.json', 'new.json')).toMatchObject({ exitCode: 1, stdout: block('Breaking') });
  });

  test('reads a file with a BOM and CRLF in a folder with accents', async () => {
    const files = { 'à b/new.json': `\uFEFF${old.replaceAll('\n', '\r\n').trimEnd()}` };
    expect(await run(files, 'diff', 'old.json', 'à b/new.json')).toMatchObject({
      exitCode: 0,
      stdout: 'No changes.\n',
    });
  });

  test.each([
    ['is not JSON', old.slice(0, 99)],
    ['is not a contract', '[]'],
    ['has version 4, and this release reads versions 1 to 3', old.replace('"version": 3', '"version": 4')],
    ['is a damaged contract: in "FindBooks", missing field `documentHash`', old.replace('documentHash', 'hash')],
    ['is a damaged contract', old.replace('"Filter":', '"Lost":')],
    ['nests deeper', '['.repeat(100_000)],
  ])('exits 2 on a file that %s', async (reason, contract) => {
    const stderr = expect.stringContaining(`new.json ${reason}`);
    expect(await diffWith(contract)).toMatchObject({ exitCode: 2, stdout: '', stderr });
  });

  test.each([
    ['diff absent.json old.json', 'absent.json cannot be read'],
    ['diff old.json', 'missing required argument'],
    ['diff old.json old.json --format xml', 'text, markdown, json'],
    ['dif', 'unknown command'],
  ])('exits 2 on `%s`', async (line, reason) => {
    expect(await run({}, ...line.split(' '))).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(reason) });
  });

  test('keeps schema text as text in Markdown, and shows what is invisible', async () => {
    const description = '``a`` | <img src=x>\n# @team\u200b\u{e0041}';
    const { exitCode, stdout } = await diffWith(contractOf(configured({ description })), '--format', 'markdown');
    expect(exitCode).toBe(0);
    expect(stdout.split('\n').at(-2)).toBe(
      '- `FindBooks`: ``` the description changed from "Find books" to "``a`` | <img src=x>\\n# @team\\u{200b}\\u{e0041}" ```',
    );
  });

  test('spells out each character that Unicode calls ignorable', async () => {
    const all = Array.from({ length: 0xf0000 }, (_, code) => String.fromCodePoint(code));
    const hidden = all.filter((it) => /\p{Default_Ignorable_Code_Point}/u.test(it));
    const { stdout } = await diffWith(contractOf(configured({ description: hidden.join('') })));
    expect(stdout).toContain(hidden.map((it) => `\\u{${it.codePointAt(0)?.toString(16)}}`).join(''));
  });

  test('sends long output down a pipe whole, and keeps Markdown to the size of a comment', async () => {
    const contract = JSON.parse(old);
    for (let index = 0; index < 5000; index++) contract.tools[`Items${index}`] = contract.tools.Items;
    const files = { 'old.json': JSON.stringify(contract), 'new.json': contractOf(next) };
    const print = (format: string) => run(files, 'diff', 'old.json', 'new.json', '--format', format);

    const json = await print('json');
    expect(json.exitCode).toBe(1);
    expect(JSON.parse(json.stdout).changes.length).toBeGreaterThan(5000);
    const { stdout } = await print('markdown');
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/- \d+ more, .*- `DeleteBook`: a new mutation/s);
  });
});

test("the manual's pull-request check fails on stale files and on a breaking change", async () => {
  const project = createProject({ 'codegen.yml': block('# codegen.yml'), '.gitignore': 'node_modules' });
  const bin = project.path('node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(command, join(bin, 'graphql-codegen-mcp'));
  symlinkSync(join(root, 'node_modules/.bin/graphql-codegen'), join(bin, 'graphql-codegen'));
  const runner = createProject();
  const env = {
    NODE_ENV: undefined,
    npm_config_offline: 'true',
    RUNNER_TEMP: runner.directory,
    GITHUB_STEP_SUMMARY: runner.path('summary.md'),
  };
  // As GitHub runs `shell: bash`.
  const shell = (script: string) =>
    execa('bash', ['-eo', 'pipefail', '-c', script], { cwd: project.directory, env, reject: false });
  const commit = 'git add -A; git -c user.name=test -c user.email=test@example.com commit -q --no-gpg-sign -m change';
  const save = ({ schema, operations } = books) =>
    project.write({ 'schema.graphql': schema, 'operations/all.graphql': operations });
  const { steps } = parse(block('# .github')).jobs.contract;
  const [check, compare] = steps.slice(-2).map((step: { run: string }) => step.run);

  expect(await shell(`git init -q; ${commit}`)).toMatchObject({ exitCode: 0 });
  save();
  expect(await shell(`node_modules/.bin/graphql-codegen; ${commit}; ${check}`)).toMatchObject({ exitCode: 0 });
  expect(await shell(compare)).toMatchObject({ exitCode: 0, stdout: 'The base branch has no contract yet.' });

  save(next);
  expect(await shell(check)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('mcp-contract.json') });
  expect(await shell(`node_modules/.bin/graphql-codegen; ${commit}`)).toMatchObject({ exitCode: 0 });
  expect(await shell(compare)).toMatchObject({ exitCode: 1 });
  expect(runner.read('summary.md')).toContain('- `FindBooks output.books[].title`: may now be null');
});
