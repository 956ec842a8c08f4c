import { describe, expect, test, vi } from 'vitest';
import { runCodegenCli, startCodegenCli } from '../support/cli.js';
import { OUTPUT } from '../support/codegen.js';
import { importModule } from '../support/module.js';
import { createProject } from '../support/project.js';
import { typeCheck } from '../support/type-check.js';
import { operations, schema, toolNames } from './library.js';

const codegenYml = `
schema: schema.graphql
documents: operations/*.graphql
generates:
  ${OUTPUT}:
    plugins: [graphql-codegen-mcp]
`;

const codegenTs = `
import type { CodegenConfig } from '@graphql-codegen/cli';

export default {
  schema: 'schema.graphql',
  documents: 'operations/*.graphql',
  generates: {
    '${OUTPUT}': { plugins: ['graphql-codegen-mcp'], config: { tools: { getBook: { name: 'get_book' } } } },
  },
} satisfies CodegenConfig;
`;

const sources = { 'schema.graphql': schema, 'operations/books.graphql': operations };
const listTitles = { 'operations/titles.graphql': '"Lists titles." query listTitles { books { title } }' };
const mistyped = { 'operations/titles.graphql': 'query listTitles @mcpTol { books { title } }' };
const tooDeep = { 'operations/titles.graphql': `query deep { ${'... { '.repeat(500)}__typename${' }'.repeat(501)}` };

describe('graphql-codegen', () => {
  test('writes the module from codegen.yml, and --check tells when it is stale', async () => {
    const project = createProject({ ...sources, 'codegen.yml': codegenYml });
    const first = await runCodegenCli(project);
    expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('exposed 2 queries and 1 mutation') });
    expect((await importModule(project.path(OUTPUT))).toolNames.sort()).toEqual(toolNames);
    expect(await runCodegenCli(project, '--check')).toMatchObject({ status: 0 });

    project.write(listTitles);
    expect(await runCodegenCli(project, '--check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(OUTPUT),
    });
    expect(project.read(OUTPUT)).not.toContain('ListTitles');
  });

  test('writes the module from codegen.ts', async () => {
    const project = createProject({ ...sources, 'codegen.ts': codegenTs });
    expect(await runCodegenCli(project)).toMatchObject({ status: 0 });
    expect((await importModule(project.path(OUTPUT))).toolNames).toContain('get_book');
    expect(typeCheck([project.path('codegen.ts')])).toEqual([]);
  });

  test('fails on bad input with its place, and leaves the last module as it was', async () => {
    const project = createProject({ ...sources, ...mistyped, 'codegen.yml': codegenYml, [OUTPUT]: '// Earlier.\n' });
    const { status, stdout, stderr } = await runCodegenCli(project);
    expect(status).toBe(1);
    expect(stdout + stderr).toMatch(/operations[\\/]titles\.graphql:1:\d+: error: /);
    expect(project.read(OUTPUT)).toBe('// Earlier.\n');
  });

  test('--watch follows the operations and the schema, and outlives errors', async () => {
    const project = createProject({ ...sources, 'codegen.yml': codegenYml });
    const run = startCodegenCli(project, '--watch');
    const printed = () => run.stdout + run.stderr;
    // The host says that it is watching before it is, so an edit is repeated until it shows.
    const editUntil = (files: Record<string, string>, check: () => void) =>
      vi.waitFor(
        () => {
          project.write(files);
          check();
        },
        { timeout: 25_000, interval: 400 },
      );

    await editUntil({}, () => expect(project.read(OUTPUT)).toContain('SearchBooks'));
    await editUntil(mistyped, () => expect(printed()).toContain('mcpTol'));
    await editUntil(tooDeep, () => expect(printed()).toContain('limit of 400'));
    await editUntil(listTitles, () => expect(project.read(OUTPUT)).toContain('ListTitles'));
    const withVinyl = { 'schema.graphql': schema.replace('AUDIO', 'AUDIO VINYL') };
    await editUntil(withVinyl, () => expect(project.read(OUTPUT)).toContain('VINYL'));
  });
});
