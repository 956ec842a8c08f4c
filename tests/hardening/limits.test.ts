// Files and schemas far past each limit are refused by the real commands, with the limit's message and in little memory.
import { truncateSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { expectShortError, run, UNUSED_URL } from '../cli/command.js';
import { startApi } from '../runtime/scripted-api.js';
import { runCodegenCli } from '../support/cli.js';
import { generate, PLUGIN } from '../support/codegen.js';
import { createProject, type Project } from '../support/project.js';
import { generatePython, runPython } from '../support/python.js';
import { each, endlessGzip, listed, nested } from './large-inputs.js';
import { memoryCap } from './memory-cap.js';

const schema = `scalar Json  input Filter { not: Filter }
  type Query { a: Query, b: Query, count(json: Json, filter: Filter): Int }`;

/** Each path of `a` and `b` merges another subset of the fragments, so there are 2^levels merges. */
function mergingFragments(levels: number): string {
  const fragment = (level: number, index: number) => {
    const spread = (next: number) => (level + 1 < levels ? `...F${level + 1}_${next}` : 'count');
    const [a, b] = index === 0 ? [`${spread(0)} ${spread(1)}`, spread(0)] : [spread(index + 1), spread(index + 1)];
    return `fragment F${level}_${index} on Query { a { ${a} } b { ${b} } }`;
  };
  return each(levels, (level) => each(level + 1, (index) => fragment(level, index)));
}

const NESTING = 'nests fields, fragments and values deeper than the limit of 400';
const LISTS = 'nests lists deeper than the limit of 8';

const PAST_A_LIMIT: { more?: string; operations: string; message: string }[] = [
  {
    operations: `query fields { ${nested('a {', 800, 'count', '}')} }`,
    message: '`fields` nests fields deeper than the limit of 100',
  },
  { operations: `query inline { ${nested('... {', 800, 'count', '}')} }`, message: `\`inline\` ${NESTING}` },
  { operations: `query value { count(json: ${listed(800, '1')}) }`, message: `\`value\` ${NESTING}` },
  {
    operations: `query chain { ...C0 } ${each(1000, (n) => `fragment C${n} on Query { ...C${n + 1} }`)}
      fragment C1000 on Query { count }`,
    message: `\`C600\` ${NESTING}`,
  },
  { operations: `query merges { ...F0_0 } ${mergingFragments(30)}`, message: 'more ways than the limit of 20000' },
  { operations: `query variable($v: ${listed(800, 'Int')}) { count(json: $v) }`, message: `\`$v\` ${LISTS}` },
  {
    more: `extend type Query { grid: ${listed(800, 'Int')} }`,
    operations: 'query result { grid }',
    message: `\`grid\` ${LISTS}`,
  },
  {
    more: `extend input Filter { grid: ${listed(800, 'Int')} }`,
    operations: 'query input($filter: Filter) { count(filter: $filter) }',
    message: `\`Filter.grid\` ${LISTS}`,
  },
];

afterEach(() => {
  vi.unstubAllEnvs();
});

test('graphql-codegen refuses documents past each limit', async () => {
  const project = createProject();
  const outputs = PAST_A_LIMIT.map(({ more = '', operations }, index) => {
    project.write({ [`${index}/schema.graphql`]: schema + more, [`${index}/operations.graphql`]: operations });
    const output = { schema: `${index}/schema.graphql`, documents: `${index}/operations.graphql`, plugins: [PLUGIN] };
    return [`${index}/tools.ts`, output] as const;
  });
  const config = { skipDocumentsValidation: true };
  project.write({ 'codegen.json': JSON.stringify({ config, generates: Object.fromEntries(outputs) }) });
  const cap = memoryCap(512);
  vi.stubEnv('NODE_OPTIONS', cap.env.NODE_OPTIONS);

  const { status, stdout, stderr } = await runCodegenCli(project);
  const printed = (stdout + stderr).replaceAll(/\s+/g, ' ');
  for (const { message } of PAST_A_LIMIT) expect.soft(printed).toContain(message);
  expect(status).toBe(1);
  expect(outputs.filter(([file]) => project.has(file))).toEqual([]);
  cap.expectKept();
});

describe('the command line', () => {
  async function expectRefusal({ directory }: Project, args: string[], message: string): Promise<void> {
    const cap = memoryCap(400);
    expectShortError(await run(directory, args, cap.env), message);
    cap.expectKept();
  }

  test.each(['diff huge huge', 'init huge', 'init schema --scalar-schemas huge'])(
    'refuses a file of 2 GiB: %s',
    async (line) => {
      const project = createProject({ schema, huge: '' });
      truncateSync(project.path('huge'), 2 ** 31);
      await expectRefusal(project, line.split(' '), 'huge is larger than 64 MiB');
    },
  );

  test('refuses 10 million numbers as no contract', async () => {
    const project = createProject({ wide: `[${'0,'.repeat(10_000_000)}0]` });
    await expectRefusal(project, ['diff', 'wide', 'wide'], 'is not a contract');
  });

  test('refuses a contract of 10 million brackets', async () => {
    const project = createProject({ deep: '['.repeat(10_000_000) });
    await expectRefusal(project, ['diff', 'deep', 'deep'], 'nests deeper than the limit of 1500');
  });

  test.each([
    ['grid', `type Query { grid: ${listed(800, 'Int')} }`],
    ['$grid', `type Query { count(grid: ${listed(800, 'Int')}): Int }`],
    ['In.grid', `input In { grid: ${listed(800, 'Int')} } type Query { count(in: In): Int }`],
  ])('refuses a root field with 800 lists at %s', async (name, schema) => {
    const args = ['serve', '--url', UNUSED_URL, '--schema', 'schema'];
    await expectRefusal(createProject({ schema }), args, `\`${name}\` ${LISTS}`);
  });

  test('refuses an answer to introspection that unpacks without end', async () => {
    const { endpoint } = await startApi(endlessGzip);
    await expectRefusal(createProject(), ['init', endpoint], 'over the limit of 67108864 bytes');
  });
});

const DEEP_VALUES = `
import pydantic, resource
if sys.platform == "linux": resource.setrlimit(resource.RLIMIT_DATA, (2**28, 2**28))
def is_valid(model, key, levels):
    value = {}
    for _ in range(levels): value = {"not": value}
    try: return bool(model.model_validate({key: value}))
    except pydantic.ValidationError: return False
subjects = [(tools.GetQueryVariables, "filter"), (tools.GetQuery, "json")]
answer = [[is_valid(model, key, levels) for levels in given] for model, key in subjects]`;

test('Pydantic refuses variables and a scalar past their depth', async () => {
  const python = await generatePython({
    schema: 'scalar Json  input Filter { not: Filter }  type Query { json(filter: Filter): Json }',
    operations: 'query get($filter: Filter) { json(filter: $filter) }',
  });
  expect(runPython(python, DEEP_VALUES, [100, 100_000])).toEqual(Array(2).fill([true, false]));
});

describe('within the limits', () => {
  test('the deepest lists are checked to the bottom', async () => {
    const { tool } = await generate({
      schema: `type Query { a: ${listed(8, 'Query')}, count: Int }`,
      operations: `query deep { ${nested('a {', 5, 'count', '}')} }`,
    });
    const result = (count: string) => nested(`{"a":${'['.repeat(8)}`, 5, `{"count":${count}}`, `${']'.repeat(8)}}`);
    const isValid = (count: string) => tool('Deep').outputSchemaObject.safeParse(JSON.parse(result(count))).success;
    expect([isValid('1'), isValid('"one"')]).toEqual([true, false]);
  });

  test('checking stops after 100 problems, and that changes no verdict', async () => {
    const { tool } = await generate({
      schema: 'input Row { id: Int!, next: Row } type Query { count(rows: [Row!]): Int }',
      operations: 'query rows($list: [Row!]) { count(rows: $list) }',
    });
    const problemsIn = (item: unknown, ...last: unknown[]) =>
      tool('Rows').readArguments({ list: [...Array(5000).fill(item), ...last] }).problems;

    expect(problemsIn({ id: 'one' })).toHaveLength(100);
    expect(problemsIn({ id: 1 }, {})).toMatchObject([{ path: ['list', 5000, 'id'] }]);
    expect(problemsIn({ id: 1 })).toEqual([]);
  });

  test('a chain of 3,000 input types overflows no stack', async () => {
    const { tool } = await generate({
      schema: `${each(3000, (n) => `input I${n} { next: I${n + 1} }`)} input I3000 { id: ID }
        type Query { count(first: I0): Int }`,
      operations: 'query count($first: I0) { count(first: $first) }',
    });
    const { inputSchemaObject, inputJsonSchema } = tool('Count');
    const isValid = (next: unknown) => inputSchemaObject.safeParse({ first: { next } }).success;
    expect([isValid({ next: {} }), isValid({ next: 1 })]).toEqual([true, false]);
    expect(JSON.stringify(inputJsonSchema).length).toBeLessThanOrEqual(4600);
  });
});
