// What a schema marks @inaccessible. In the fixture, each such name has "internal" in it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { expect, test } from 'vitest';
import { filesIn, root } from '../../scripts/support/paths.js';
import { run } from '../cli/command.js';
import { startBackend } from '../support/backend.js';
import { generate, generateErrors, runInProject } from '../support/codegen.js';
import { connect } from '../support/mcp.js';
import { createProject } from '../support/project.js';

const read = (file: string) => readFileSync(join(root, 'tests/plugin/federated', file), 'utf8');
const [schema, operations] = [read('schema.graphql'), read('operations.graphql')];

test.each(['typescript', 'pydantic', 'contract', 'report'])('emit: %s has none of it', async (emit) => {
  const config = emit === 'typescript' ? {} : { emit };
  const { outputs, error } = await runInProject({ schema, operations, config }, 'out');
  expect(error).toBeNull();
  expect(outputs.out).toContain('phrase');
  expect(outputs.out).not.toMatch(/internal[A-Z_]|Internal[A-Z]|INTERNAL/);
});

test('a field stays optional without its hidden default, and a hidden member is no branch', async () => {
  const { source } = await generate({ schema, operations });
  expect(source).toContain('order?: Order;');
  expect(source).toContain("hits: { __typename: 'Note'; order: Order | null }[];");
});

test('a root-field tool neither lists, takes nor suggests it', async () => {
  const { endpoint, requests } = await startBackend(() => ({ data: { hits: [], node: null } }));
  const { listed, call } = await connect('SDK 2', toolsFromSchema(schema, { onNotice() {} }), { endpoint });
  expect(listed.map(({ name }) => name)).toEqual(['Hits', 'Node']);
  expect(JSON.stringify(listed)).not.toMatch(/internal/i);

  for (const [tool, args] of [
    ['Hits', { internalDebug: true }],
    ['Hits', { filter: { internalRank: 1 } }],
    ['Hits', { filter: { order: 'INTERNAL_RANK' } }],
    ['Node', { fields: ['internalScore'] }],
  ] as const) {
    expect((await call(tool, args)).isError).toBe(true);
  }
  expect((await call('Node', { fields: ['internalScor'] })).content[0]?.text).not.toContain('internalScore');
  expect(requests).toEqual([]);

  await Promise.all([call('Hits', {}), call('Node', {})]);
  expect(requests).toHaveLength(2);
  expect(requests.map(({ query }) => query).join()).not.toMatch(/internal/i);
});

test('init writes no operation with it', async () => {
  const project = createProject({ 'schema.graphql': schema });
  expect(await run(project.directory, ['init', 'schema.graphql'])).toMatchObject({ exitCode: 0 });
  const written = filesIn(project.path('operations'));
  expect(written).toEqual(['Hits.graphql', 'Node.graphql']);
  expect(written.map((file) => project.read(`operations/${file}`)).join()).not.toMatch(/internal/i);
});

test.each([
  ['{ internalCount }', 'Query.internalCount'],
  ['{ internalByKey(key: 1) { id } }', 'Query.internalByKey'],
  ['{ node { internalScore } }', 'Node.internalScore'],
  ['{ node { ... on Note { internalDraft { id } } } }', 'Note.internalDraft'],
  ['{ hits { ... on InternalDraft { id } } }', 'InternalDraft'],
  ['{ hits(internalDebug: true) { __typename } }', 'Query.hits(internalDebug:)'],
  ['{ hits(filter: { internalRank: 1 }) { __typename } }', 'Filter.internalRank'],
  ['{ hits(filter: { order: INTERNAL_RANK }) { __typename } }', 'Order.INTERNAL_RANK'],
  ['{ __typename @cached(ttl: 1, internalTier: GOLD) }', '@cached(internalTier:)'],
  ['($key: InternalKey) { hits(filter: { settings: [$key] }) { __typename } }', 'InternalKey'],
])('%s fails, and says why', async (rest, coordinate) => {
  const errors = await generateErrors({ schema, operations: `query q${rest}` });
  expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(`\`${coordinate}\` is \`@inaccessible\``)]);
});

test('no help suggests it', async () => {
  const misspelt = 'internalCoun hits(internalDebu: 1, filter: { order: INTERNAL_RAN }) { ... on InternalDraf { id } }';
  const errors = await generateErrors({ schema, operations: `query q { ${misspelt} }` });
  expect(errors).toHaveLength(4);
  for (const { text } of errors) expect(text.split('help:')[1]).not.toMatch(/internal/i);
});

test('options may name it', async () => {
  const config = {
    scalarSchemas: { Settings: {}, InternalKey: 'z.string()' },
    descriptions: { 'Note.internalScore': 'Hidden', InternalDraft: 'Hidden' },
  };
  const { warnings, source } = await generate({ schema, operations, config });
  expect(warnings).toEqual([]);
  expect(source).not.toContain('Hidden');
});
