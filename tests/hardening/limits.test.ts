// Input far past each limit is refused by the real commands, with the limit's message and in little memory.
import { truncateSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { expectShortError, run, serveOnStdio } from '../cli/command.js';
import { startBackend } from '../support/backend.js';
import { runCodegenCli } from '../support/cli.js';
import { generate, PLUGIN } from '../support/codegen.js';
import { createProject } from '../support/project.js';
import { memoryCap } from './memory-cap.js';

const each = (count: number, write: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => write(index)).join('\n');
const nested = (open: string, depth: number, inner: string, close: string) =>
  open.repeat(depth) + inner + close.repeat(depth);
const listed = (depth: number, inner: string) => nested('[', depth, inner, ']');

const schema = `scalar Json  input Filter { not: Filter }
  type Query { a: Query, b: Query, count(json: Json, filter: Filter): Int, node: Node }
  type Node { id: ID, a: Node, b: Node }`;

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

describe('diff', () => {
  test.each([
    ['2 GiB', '', 2 ** 31, 'is larger than 64 MiB'],
    ['10 million brackets', '['.repeat(10_000_000), 10_000_000, 'nests deeper than the limit of 1500'],
  ])('refuses a file of %s', async (_, text, size, message) => {
    const project = createProject({ 'contract.json': text });
    truncateSync(project.path('contract.json'), size);
    const cap = memoryCap(400);
    expectShortError(await run(project.directory, ['diff', 'contract.json', 'contract.json'], cap.env), message);
    cap.expectKept();
  });
});

test('serve refuses calls past each limit, sends nothing for them, and goes on', async () => {
  const { endpoint, requests } = await startBackend(() => ({ data: { count: 1 } }));
  const file = createProject({ 'schema.graphql': schema }).path('schema.graphql');
  const cap = memoryCap(300);
  const client = await serveOnStdio(['--url', endpoint, '--schema', file, '--explore'], cap.env);

  const doubling = each(60, (n) => `fragment D${n} on Query { a { ...D${n + 1} } b { ...D${n + 1} } }`);
  const calls: [tool: string, args: Record<string, unknown>, limit: string][] = [
    ['Count', { filter: JSON.parse(nested('{"not":', 2000, '{}', '}')) }, '128'],
    ['Node', { fields: Array(100_000).fill('id') }, '200'],
    ['Node', { fields: ['a.'.repeat(500_000)] }, '500'],
    ['Node', { fields: [`${'a.'.repeat(200)}id`] }, 'limit of 8'],
    ['execute_graphql', { query: '{'.repeat(2_000_000) }, '32000 bytes'],
    ['execute_graphql', { query: '{'.repeat(30_000) }, '32 nested brackets'],
    ['execute_graphql', { query: `{ ${'a '.repeat(15_000)}}` }, '4000 tokens'],
    ['execute_graphql', { query: `{ ...D0 } ${doubling} fragment D60 on Query { count }` }, '15 levels'],
    [
      'execute_graphql',
      { query: 'query($json: Json) { count(json: $json) }', variables: { json: 'x'.repeat(2_000_000) } },
      'bytes of variables',
    ],
  ];
  for (const [name, args, limit] of calls) {
    const content = [{ text: expect.stringContaining(limit) }];
    expect.soft(await client.callTool({ name, arguments: args })).toMatchObject({ isError: true, content });
  }
  expect(requests).toEqual([]);
  expect((await client.callTool({ name: 'Count', arguments: {} })).structuredContent).toEqual({ count: 1 });
  await client.close();
  await vi.waitFor(cap.expectKept, 30_000);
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

  test('a chain of 3,000 input types overflows no stack', async () => {
    const { tool } = await generate({
      schema: `${each(3000, (n) => `input I${n} { next: I${n + 1} }`)} input I3000 { id: ID }
        type Query { count(first: I0): Int }`,
      operations: 'query count($first: I0) { count(first: $first) }',
    });
    const { inputSchemaObject, inputJsonSchema } = tool('Count');
    const isValid = (next: unknown) => inputSchemaObject.safeParse({ first: { next } }).success;
    expect([isValid({ next: {} }), isValid({ next: 1 })]).toEqual([true, false]);
    expect(JSON.stringify(inputJsonSchema).length).toBeLessThanOrEqual(8192);
  });
});
