// A Relay connection gives the cursors that Relay's compiler would have added.
import { buildSchema, parse, print, validate } from 'graphql';
import { expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';

const schema = `
  type Stamp { id: ID! }
  type Edge { cursor: String!, node: Stamp!, rank: Int }
  type PageInfo { endCursor: String, hasNextPage: Boolean!, startCursor: String, hasPreviousPage: Boolean! }
  type Stamps { edges: [Edge!]!, nodes: [Stamp!]!, pageInfo: PageInfo!, total: Int }
  type BareEdge { node: Stamp! }
  type BareInfo { hasNextPage: Boolean! }
  type Bare { edges: [BareEdge!]!, pageInfo: BareInfo! }
  type Query { stamps(first: Int, after: String, last: Int, before: String): Stamps!, bare: Bare, all: [Stamp] }`;
const config = { skipDocumentsValidation: true };

const KEY = '@connection(key: "k")';
const NEXT = 'pageInfo { endCursor hasNextPage }';

test.for<[string, string, string]>([
  [
    'backwards',
    `{ stamps(first: null, last: 1) ${KEY} { edges { rank } } }`,
    '{ stamps(first: null, last: 1) { edges { rank cursor } pageInfo { startCursor hasPreviousPage } } }',
  ],
  [
    'both ways, streamed, with no edges',
    '{ stamps(after: "a", before: "b") @stream_connection(key: "k") { nodes { id } } }',
    '{ stamps(after: "a", before: "b") { nodes { id } pageInfo { endCursor hasNextPage startCursor hasPreviousPage } } }',
  ],
  [
    'under aliases',
    `{ mine: stamps ${KEY} { rows: edges { rank } info: pageInfo { more: hasNextPage } } }`,
    '{ mine: stamps { rows: edges { rank cursor } info: pageInfo { more: hasNextPage endCursor } } }',
  ],
  [
    'where the keys are taken',
    `{ stamps ${KEY} { pageInfo: total edges { ...E } } } fragment E on Edge { cursor: rank }`,
    `{ stamps { pageInfo: total edges { ...E cursor_: cursor } pageInfo_: ${NEXT} } } fragment E on Edge { cursor: rank }`,
  ],
  [
    'beside a fragment that others spread too',
    `{ stamps ${KEY} { ...S } other: stamps { ...S } } fragment S on Stamps { edges { rank } }`,
    `{ stamps { ...S edges { cursor } ${NEXT} } other: stamps { ...S } } fragment S on Stamps { edges { rank } }`,
  ],
  [
    'in a fragment with arguments',
    `{ ...Q @arguments(n: 2) } fragment Q on Query @argumentDefinitions(n: { type: "Int" }, m: { type: "Int" }) {
      stamps(first: $n, last: $m) ${KEY} { total } }`,
    `{ ...Q } fragment Q on Query { stamps(first: 2) { total ${NEXT} } }`,
  ],
  [
    'under conditions',
    `($x: Boolean!) { stamps ${KEY} { edges @skip(if: $x) { rank } pageInfo @skip(if: $x) { startCursor } } }`,
    `($x: Boolean!) { stamps { edges @skip(if: $x) { rank cursor } pageInfo @skip(if: $x) { startCursor } ${NEXT} } }`,
  ],
  [
    'only once',
    `{ stamps ${KEY} { ...S } } fragment S on Stamps { edges { cursor } ${NEXT} }`,
    `{ stamps { ...S } } fragment S on Stamps { edges { cursor } ${NEXT} }`,
  ],
  [
    'only where the schema has them',
    `{ bare ${KEY} { edges { node { id } } } all ${KEY} { id } }`,
    '{ bare { edges { node { id } } pageInfo { hasNextPage } } all { id } }',
  ],
])('cursors are added %s', async ([, written, expected]) => {
  const { exports } = await generate({ schema, operations: `query q ${written}`, config });
  const sent = parse(String(exports.QDocument).replace(/_[\da-f]{8}\b/g, ''));
  expect(validate(buildSchema(schema), sent)).toEqual([]);
  expect(print(sent)).toBe(print(parse(`query q ${expected}`)));
});

test('the model sees them', async () => {
  const operations = `query q($after: String) { stamps(first: 1, after: $after) ${KEY} { edges { rank } } }`;
  const { tools } = await generate({ schema, operations, config });
  const data = { stamps: { edges: [{ rank: 1, cursor: 'c1' }], pageInfo: { endCursor: 'c1', hasNextPage: true } } };
  const { call, listed } = await connect(SDKS[0], tools, { endpoint: (await startBackend(() => ({ data }))).endpoint });
  expect(JSON.stringify(listed[0]?.outputSchema)).toContain('endCursor');
  expect((await call('Q', {})).structuredContent).toEqual(data);
});
