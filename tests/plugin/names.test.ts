import { describe, expect, test } from 'vitest';
import { generate, runCodegen } from '../support/codegen.js';
import { mentioning } from '../support/diagnostics.js';
import { exportedNames } from '../support/module.js';

const countSchema = 'type Query { count: Int }';
const queries = (...names: string[]) =>
  names.map((name) => `"Counts ${name.length}." query ${name} { count }`).join('\n');

describe("exports have graphql-codegen's names", () => {
  const schema = `
    enum sort_order { ASC }
    input HTTPFilter { order: sort_order }
    type Query { count(filter: HTTPFilter): Int }
    type Mutation { reset: Int }
  `;
  const operations = `
    ${queries('getHTTPUrl', 'get_user_byID', 'GET_ALL', 'user2FA', 'v2beta', 'iOS15Devices', '_private__x', 'userQuery')}
    query filtered($filter: HTTPFilter) { count(filter: $filter) ...count_ofURLs }
    mutation resetAPIKey { reset }
    fragment count_ofURLs on Query { __typename }
  `;

  test.each([
    undefined,
    'keep',
    'change-case-all#camelCase',
    'change-case-all#constantCase',
    { typeNames: 'change-case-all#pascalCase', transformUnderscore: true },
  ])('with namingConvention %j', async (namingConvention) => {
    const config = namingConvention ? { namingConvention } : {};
    const { project, source } = await generate({ schema, operations, config });
    const { outputs } = await runCodegen(project, {
      schema: 'schema.graphql',
      documents: 'operations.graphql',
      generates: { 'theirs.ts': { plugins: ['typescript-operations', 'typed-document-node'], config } },
    });
    const theirs = exportedNames(outputs['theirs.ts'] ?? '').filter((name) => name !== 'Incremental');
    expect(theirs.length).toBeGreaterThan(30);
    expect(theirs.filter((name) => !exportedNames(source).includes(name))).toEqual([]);
  });
});

describe('a tool name past 64 characters', () => {
  const stem = 'Count'.padEnd(70, 'x');

  test('is shortened, with a warning, and stays apart from one that differs only at its end', async () => {
    const { toolNames, warnings } = await generate({
      schema: countSchema,
      operations: queries(`${stem}A`, `${stem}Bb`),
    });
    expect(new Set(toolNames).size).toBe(2);
    for (const name of toolNames) {
      expect(name).toMatch(/^Countx[\w-]{0,58}$/);
      expect(mentioning(warnings, new RegExp(name))).toHaveLength(1);
    }
  });

  test('is shortened the same way whatever stands beside it', async () => {
    const alone = await generate({ schema: countSchema, operations: queries(`${stem}Bb`) });
    const beside = await generate({ schema: countSchema, operations: queries(`${stem}A`, `${stem}Bb`) });
    expect(beside.toolNames).toContain(alone.toolNames[0]);
  });
});

test('a tool name of 64 characters stays', async () => {
  const name = 'Count'.padEnd(64, 'x');
  const { toolNames, warnings } = await generate({ schema: countSchema, operations: queries(name) });
  expect({ toolNames, warnings }).toEqual({ toolNames: [name], warnings: [] });
});

test.each(['Record', 'Array', 'Object', 'ToolDefinition', 'FindQuery'])(
  'a type named %s gives way with an underscore',
  async (name) => {
    const { source } = await generate({
      schema: `input ${name} { id: ID } type Query { count(by: ${name}): Int }`,
      operations: `query find($by: ${name}) { count(by: $by) }`,
    });
    const expected = [`${name}_`, `${name}_Schema`, 'FindQuery', 'FindQuerySchema', 'ToolDefinition'];
    expect(exportedNames(source)).toEqual(expect.arrayContaining(expected));
  },
);

test('a keyword gives way when names are kept as written', async () => {
  const { source } = await generate({
    schema: 'enum class { A } enum string { B } type Query { a: class, b: string }',
    operations: 'query find { a b }',
    config: { namingConvention: 'keep' },
  });
  expect(exportedNames(source)).toEqual(expect.arrayContaining(['class_', 'string_']));
});
