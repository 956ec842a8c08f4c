import { describe, expect, test } from 'vitest';
import { generateErrors, PLUGIN, runConfigFile } from '../support/codegen.js';
import { generateWith } from '../support/outputs.js';
import { createProject, type Files } from '../support/project.js';

const ROW_RULE = `it.email == \${jwt:email} || 'manager' $in \${[]:jwt:realm_access.roles}`;
const ROLE_RULE = `'administrator' $in \${jwt:roles}`;

const schema = `
  type Person { email: String, friends(cond: String): People }
  type People { elems: [Person!]! }
  type Query { searchPerson(cond: String): People }
`;
const SELECTION = '{ searchPerson { elems { email } } }';
const EXPECTED = {
  allowEmptyChecks: false,
  checkSelects: [{ conditionValue: ROLE_RULE, typeName: null, description: null }],
  pathConditions: [{ path: 'searchPerson', cond: ROW_RULE }],
};

/** The same text is YAML's flow style, TypeScript, and the arguments of a directive. */
const RULES = `checkSelects: [{ conditionValue: "${ROLE_RULE}" }], pathConditions: [{ path: "searchPerson", cond: "${ROW_RULE}" }]`;
const ESCAPED_RULES = RULES.replaceAll('${', '\\u0024{');

describe("through the host's reading of files", () => {
  const config = (rules: string, documents = 'people.graphql'): string => `{
    schema: "schema.graphql", documents: "${documents}",
    generates: { "list.json": { plugins: ["${PLUGIN}"], config: { emit: "dataspace-permissions", tools: { people: { ${rules} } } } } } }`;
  const inTag = (rules: string): Files => ({
    'codegen.yml': config('', '*.ts'),
    'other.ts': `import gql from 'graphql-tag';\ngql\`query other ${SELECTION}\`;`,
    'people.ts': `import gql from 'graphql-tag';\ngql\`\nquery people\n@mcpTool(${rules})\n${SELECTION}\n\`;`,
  });

  async function run(files: Files) {
    const project = createProject({
      'schema.graphql': schema,
      'people.graphql': `query people ${SELECTION}`,
      ...files,
    });
    const { outputs, error } = await runConfigFile(project);
    return { log: error?.message, list: JSON.parse(outputs['list.json'] ?? 'false') };
  }

  test.each<[string, Files]>([
    [
      'a .graphql file',
      { 'codegen.yml': config(''), 'people.graphql': `query people @mcpTool(${RULES}) ${SELECTION}` },
    ],
    ['codegen.ts', { 'codegen.ts': `export default ${config(RULES)};` }],
    ['codegen.yml, escaped as advised', { 'codegen.yml': config(ESCAPED_RULES) }],
    ['a gql tag, escaped as advised', inTag(ESCAPED_RULES)],
  ])('rules in %s arrive whole', async (_, files) => {
    expect((await run(files)).list).toContainEqual({ name: 'people', body: expect.any(String), ...EXPECTED });
  });

  test('rules that codegen.yml destroyed are errors, with advice', async () => {
    const { log, list } = await run({ 'codegen.yml': config(RULES) });
    expect(list).toBe(false);
    expect(log).toContain(
      "config.tools.people.checkSelects.0.conditionValue: error: `roles` in `'administrator' $in roles`",
    );
    expect(log).toContain(`\`email\` in \`it.email == email || 'manager' $in \${[]:jwt:realm_access.roles}\``);
    expect(log).toContain('move the rule to `@mcpTool` in a .graphql file, or write `\\u0024{`');
  });

  test('rules that a gql tag destroyed are errors, with advice', async () => {
    // JavaScript cannot parse `${jwt:email}`, so only a plain name gets as far as the host.
    const { log, list } = await run(inTag(`pathConditions: [{ path: "searchPerson", cond: "it.email == \${email}" }]`));
    expect(list).toBe(false);
    expect(log).toMatch(/people\.ts:4:\d+: error: the rule `it.email == ` lacks an operand/);
    expect(log).toContain('move the operation to a .graphql file');
  });

  test('a claim in a gql tag stops the host itself', async () => {
    const { log, list } = await run(inTag(RULES));
    expect(log).toContain('Failed to load documents');
    expect(list).toBe(false);
  });
});

const withRules = (rules: object, operations = `query people ${SELECTION}`) => ({
  schema,
  operations,
  config: { tools: { people: rules } },
});

test('an entry has exactly the keys that DataSpace reads', async () => {
  const checkSelects = [{ conditionValue: `it.email == \${jwt:email}`, typeName: 'Person', description: 'Known' }];
  const rule = { path: 'all.elems.friends', cond: ROW_RULE };
  const operations =
    'query people { all: searchPerson { elems { ...F } } } fragment F on Person { friends { __typename } }';
  const { output } = await generateWith(
    'dataspace-permissions',
    withRules({ checkSelects, pathConditions: [{ ...rule, description: 'Own' }] }, operations),
  );
  expect(JSON.parse(output)).toEqual([
    { name: 'people', body: expect.any(String), allowEmptyChecks: false, checkSelects, pathConditions: [rule] },
  ]);
});

async function entryOf(rules: object, operations?: string): Promise<unknown> {
  return JSON.parse((await generateWith('dataspace-permissions', withRules(rules, operations))).output)[0];
}

test('an entry with no check says so, or DataSpace would refuse its calls', async () => {
  expect(await entryOf({})).toMatchObject({ allowEmptyChecks: true, checkSelects: [] });
});

test('rules on one path are joined, since DataSpace would keep only the last', async () => {
  const pathConditions = [ROW_RULE, "it.email != ''", ROW_RULE].map((cond) => ({ path: 'searchPerson', cond }));
  expect(await entryOf({ pathConditions })).toMatchObject({
    pathConditions: [{ path: 'searchPerson', cond: `(it.email != '') && (${ROW_RULE})` }],
  });
});

test.each(['searchPersons', 'searchPerson.elems.friends', 'searchPerson.', '*', ''])(
  'the path %j is an error',
  async (path) => {
    expect(await generateErrors(withRules({ pathConditions: [{ path, cond: ROW_RULE }] }))).toMatchObject([
      { text: expect.stringContaining(`\`people\` does not select \`${path}\``) },
    ]);
  },
);

test.each([
  [{ pathConditions: [{ path: 'searchPerson' }] }, 'a map with a `cond`'],
  [{ checkSelects: [{ conditionValue: ' ' }] }, 'complete the condition'],
  [{ checkSelects: [{ conditionValue: 'true', typename: 'Person' }] }, 'did you mean `typeName`?'],
  [{ pathCondition: [] }, 'did you mean `pathConditions`?'],
])('%j is an error', async (rules, help) => {
  expect(await generateErrors(withRules(rules))).toMatchObject([{ text: expect.stringContaining(help) }]);
});

test('rules for a misspelt operation are an error, since they would guard nothing', async () => {
  const input = withRules({ pathConditions: EXPECTED.pathConditions }, `query peoples ${SELECTION}`);
  expect(await generateErrors(input)).toMatchObject([{ text: expect.stringContaining('`peoples`') }]);
});
