import { expect, test } from 'vitest';
import { runCodegenCli } from '../support/cli.js';
import { generate, generateErrors, PLUGIN } from '../support/codegen.js';
import { createProject } from '../support/project.js';
import { CLEAN, FLAWED } from './flawed-project.js';

const ALL = Object.keys(FLAWED);

test.each(Object.entries(FLAWED))('%s fails generation when it is listed', async (finding, { input, mentions }) => {
  const errors = await generateErrors({ ...input, config: { ...input.config, failOn: finding } });
  expect(errors.map(({ text }) => text).join()).toContain(mentions);
  for (const { text } of errors) expect(text).toContain(`\`failOn\` lists \`${finding}\``);
});

test('a finding that is not listed neither fails nor, if it is for the report, prints', async () => {
  const { input } = FLAWED['deprecated-field'];
  const { warnings } = await generate({ ...input, config: { failOn: ALL.filter((it) => it !== 'deprecated-field') } });
  expect(warnings).toEqual([]);
});

test('a clean project passes them all', async () => {
  expect((await generate({ ...CLEAN, config: { failOn: ALL } })).source).toContain('TitleToolDefinition');
});

test('a wrong name is an error that lists the right ones', async () => {
  const [error, ...others] = await generateErrors({ ...CLEAN, config: { failOn: ['cut-input', 'deprecated'] } });
  expect(others).toEqual([]);
  expect(error?.text).toContain('"deprecated"');
  expect(error?.text.match(/(?<=`)[a-z-]+(?=`)/g)?.sort()).toEqual([...ALL].sort());
});

test('the command exits 1 and writes no report', async () => {
  const project = createProject({
    'schema.graphql': CLEAN.schema,
    'old.graphql': '# Old\nquery old { book { isbn } }',
    'codegen.yml': `
      schema: schema.graphql
      documents: old.graphql
      generates:
        report.html: { plugins: [${PLUGIN}], config: { emit: report, failOn: [deprecated-field] } }`,
  });
  const { status, stdout, stderr } = await runCodegenCli(project);
  expect(status).toBe(1);
  expect(stdout + stderr).toContain('old.graphql:2:1: error:');
  expect(project.has('report.html')).toBe(false);
});
