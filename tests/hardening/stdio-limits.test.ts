// Calls far past each limit of root-field tools and the explorer are refused by `serve`, in little memory.
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { command, serveOnStdio, UNUSED_URL } from '../cli/command.js';
import { startBackend } from '../support/backend.js';
import { createProject } from '../support/project.js';
import { each, endless, listed, nested } from './large-inputs.js';
import { memoryCap } from './memory-cap.js';

const schema = `scalar Json  input Filter { not: Filter }
  type Query { a: Query, b: Query, count(json: Json, filter: Filter): Int, node: Node }
  type Node { id: ID, a: Node, b: Node, any: Any, grid: ${listed(800, 'Int')} }
  union Any = ${each(50, (n) => `| M${n}`)}
  ${each(50, (n) => `type M${n} { id: ID, any: Any }`)}`;

const schemaFile = () => createProject({ schema }).path('schema');

type Call = [tool: string, args: Record<string, unknown>, limit: string];

const deepFilter = JSON.parse(nested('{"not":', 2000, '{}', '}'));

const ROOT_FIELD_CALLS: Call[] = [
  ['Count', { filter: deepFilter }, 'limit of 128 levels'],
  ['Node', { fields: Array(40_000).fill('id') }, 'over 2000 paths'],
  ['Node', { fields: Array(1_000_000).fill(1) }, 'limit of 50000 values'],
  ['Node', { fields: ['a.'.repeat(500_000)] }, 'at most 500 characters'],
  ['Node', { fields: [`${'a.'.repeat(200)}id`] }, 'limit of 8 fields'],
  // 50^7 fields.
  ['Node', { fields: [`${'any.'.repeat(7)}id`] }, 'more than 5000 fields'],
  ['Node', { fields: ['grid'] }, 'nests lists deeper than the limit of 8'],
];

/** 2^60 of `last`, where `twice` spreads the next fragment. */
const doubling = (twice: (next: string) => string, last: string) =>
  `{ ...D0 } ${each(60, (n) => `fragment D${n} on Query { ${twice(`...D${n + 1}`)} }`)} fragment D60 on Query { ${last} }`;

const REQUESTS: [request: Record<string, unknown>, limit: string][] = [
  [{ query: '{'.repeat(2_000_000) }, '32000 bytes'],
  [{ query: '{'.repeat(30_000) }, '32 nested brackets'],
  [{ query: `{ ${'a '.repeat(15_000)}}` }, '4000 tokens'],
  [{ query: doubling((next) => `a { ${next} } b { ${next} }`, 'count') }, '15 levels'],
  [{ query: doubling((next) => `${next} ${next}`, 'total: count') }, '30 aliases'],
  [{ query: doubling((next) => `${next} ${next}`, 'count') }, '1000 fields'],
  // Any more would meet the limit on all fields.
  [{ query: `{ ${'count '.repeat(1000)}}` }, '100 fields named count'],
  [{ query: 'query($j: Json) { count(json: $j) }', variables: { j: 'x'.repeat(5_000_000) } }, 'bytes of variables'],
  [{ query: 'query($f: Filter) { count(filter: $f) }', variables: { f: deepFilter } }, 'limit of 128 levels'],
  [{ query: `{ ${each(1000, (n) => `absent${n}`)} }` }, 'Too many validation errors'],
];

test('serve refuses calls past each limit, sends nothing for them, and goes on', async () => {
  const { endpoint, requests } = await startBackend(() => ({ data: { count: 1 } }));
  const cap = memoryCap(300);
  const client = await serveOnStdio(['--url', endpoint, '--schema', schemaFile(), '--explore'], cap.env);
  const call = async (name: string, args: Record<string, unknown>) => {
    const result = await client.callTool({ name, arguments: args });
    expect.soft(JSON.stringify(result.content).length, name).toBeLessThan(8000);
    return result;
  };
  const saying = (text: string) => [{ text: expect.stringContaining(text) }];

  for (const [name, args, limit] of ROOT_FIELD_CALLS) {
    expect.soft(await call(name, args)).toMatchObject({ isError: true, content: saying(limit) });
  }
  for (const [request, limit] of REQUESTS) {
    expect.soft(await call('execute_graphql', request)).toMatchObject({ isError: true, content: saying(limit) });
    expect.soft(await call('validate_query', request)).toMatchObject({ content: saying(limit) });
  }

  // A search reads only the start of its query.
  const noise = each(200_000, (n) => `zzzz${n}`);
  expect(await call('search_schema', { query: `count ${noise}` })).toMatchObject({ content: saying('Query.count') });
  expect(await call('search_schema', { query: `${noise} count` })).toMatchObject({ content: saying('Nothing match') });
  expect(await call('describe_type', { name: noise })).toMatchObject({ isError: true, content: saying('No type') });

  expect(requests).toEqual([]);
  expect((await call('Count', {})).structuredContent).toEqual({ count: 1 });
  await client.close();
  await vi.waitFor(cap.expectKept, 30_000);
});

test('serve hangs up on a message without end, and says why', async () => {
  const cap = memoryCap(300);
  const args = ['serve', '--url', UNUSED_URL, '--schema', schemaFile()];
  const { stderr, exitCode } = await execa(command, args, { env: cap.env, input: endless(), reject: false });
  expect({ stderr, exitCode }).toEqual({ stderr: expect.stringContaining('size of 10485760 bytes'), exitCode: 0 });
  cap.expectKept();
});
