// What `check` finds in one operation, beside what a real call then does.

import { readFileSync } from 'node:fs';
import { buildSchema, type GraphQLSchema, parse } from 'graphql';
import { plugin } from 'graphql-codegen-mcp';
import { expect, test } from 'vitest';
import { checkOperation } from '../../npm/cli/check/operation.js';
import { toolsFromManifest } from '../../npm/manifest/index.js';
import { createRuntime, type ToolDefinition } from '../../npm/runtime/index.js';
import { affordableCorpora, corpusSchema, generateCorpus } from '../support/corpus.js';

const SCHEMA = `
  scalar Day
  directive @cached on QUERY
  enum Size { S M }
  enum Colour { RED BLUE }
  input Range { from: Int, to: Int }
  input Filter { size: Size, name: String, range: Range, tags: [String!], since: Day, and: [Filter!] }
  interface Named { name: String! }
  type Shirt implements Named { id: ID!, name: String!, cents: Int!, colour: Colour!, sizes: [Size!]!, made: Day }
  type Hat implements Named { name: String!, brim: Float! }
  union Item = Shirt | Hat
  type NotFoundError { message: String! }
  union Saved = Shirt | NotFoundError
  type Query { shirt(filter: Filter): Shirt, item: Item, motto(size: Size): String }
  type Mutation { save: Saved! }`;

const OPERATIONS = `
  query Shirt($filter: Filter) { shirt(filter: $filter) { id price: cents colour sizes made } }
  query Item { item { __typename ... on Named { name } ... on Hat { brim } } }
  query Motto($size: Size @mcpToolVariable(value: "S")) { motto(size: $size) }
  query Cached @cached { motto }
  mutation Save { save { ... on Shirt { id } ... on NotFoundError { message } } }`;

const tools = toolsFromManifest(
  JSON.parse(
    plugin(buildSchema(SCHEMA), [{ document: parse(OPERATIONS) }], {
      emit: 'manifest',
      scalarSchemas: { Day: { type: 'string' } },
    }),
  ),
);
const toolNamed = (name: string) => tools.find((tool) => tool.name === name) as ToolDefinition;

function changed(from: string, to: string): GraphQLSchema {
  expect(SCHEMA).toContain(from);
  return buildSchema(SCHEMA.replace(from, to), { assumeValid: true });
}

const found = (name: string, schema: GraphQLSchema) =>
  checkOperation(toolNamed(name).document.operation, schema).map(({ severity, message }) => `${severity}: ${message}`);

const SHIRT = { __typename: 'Shirt', id: '1', name: 'Tee', cents: 5, colour: 'RED', sizes: ['S'], made: '2020' };
const HAT = { __typename: 'Hat', name: 'Cap', brim: 1 };

/** Calls the tool on that schema. `given` are its arguments, and the fields of the record that the API gives. */
async function succeeds(name: string, schema: GraphQLSchema, { filter, ...record }: Record<string, unknown>) {
  for (const root of [schema.getQueryType(), schema.getMutationType()]) {
    for (const field of Object.values(root?.getFields() ?? {}))
      field.resolve = () => (field.name === 'motto' ? 'On' : { ...(field.name === 'item' ? HAT : SHIRT), ...record });
  }
  const runtime = createRuntime({ schema, graphql: await import('graphql'), mutations: 'allow' });
  return !(await runtime.callTool(toolNamed(name), filter ? { filter } : {}, {})).isError;
}

type Case = [tool: string, from: string, to: string, given: Record<string, unknown>];

test.each<[...Case, string]>([
  ['Shirt', 'cents: Int!', 'amount: Int!', {}, '"cents"'],
  ['Shirt', 'filter: Filter', 'filter: Filter, shop: ID!', {}, 'shop'],
  ['Shirt', 'filter: Filter', 'filter: Filter!', {}, '$filter'],
  ['Shirt', 'to: Int', 'to: Int, step: Int!', { filter: { range: {} } }, 'Range.step is required'],
  ['Shirt', 'to: Int', 'to: Int!', { filter: { range: {} } }, 'lets it be left out'],
  ['Shirt', 'to: Int', 'to: Int! = 1', { filter: { range: { to: null } } }, 'takes null'],
  ['Shirt', ', to: Int', '', { filter: { range: { to: 1 } } }, 'Range.to, which is gone'],
  ['Shirt', 'to: Int', 'to: String', { filter: { range: { to: 1 } } }, 'Range.to is now of type String'],
  ['Shirt', 'input Range', 'input Range @oneOf', { filter: { range: {} } }, 'exactly one'],
  ['Shirt', 'name: String,', 'name: Size,', { filter: { name: 'x' } }, 'Filter.name'],
  ['Shirt', 'tags: [String!]', 'tags: String', { filter: { tags: ['x'] } }, 'Filter.tags'],
  ['Shirt', '{ S M }', '{ S }', { filter: { and: [{ size: 'M' }] } }, 'Size.M, which is gone'],
  ['Shirt', 'cents: Int!', 'cents: Int', { cents: null }, 'Shirt.cents is now of type Int, and the tool refuses null'],
  ['Shirt', 'cents: Int!', 'cents: Float!', { cents: 0.5 }, 'Shirt.cents'],
  ['Shirt', 'cents: Int!', 'cents: [Int!]!', { cents: [1] }, 'refuses a list'],
  ['Shirt', 'sizes: [Size!]!', 'sizes: [Size]!', { sizes: [null] }, 'refuses null'],
  ['Shirt', 'sizes: [Size!]!', 'sizes: Size!', { sizes: 'S' }, 'anything but a list'],
  ['Shirt', 'made: Day', 'made: Int', { made: 1 }, 'Shirt.made'],
  ['Item', 'brim: Float!', 'brim: Float', { brim: null }, 'Hat.brim'],
  ['Item', 'Hat implements Named', 'Hat', {}, 'name on Hat'],
  ['Motto', '{ S M }', '{ M }', {}, 'The fixed value of $size'],
  ['Save', 'Shirt | NotFoundError', 'Shirt | NotFoundError | Hat', HAT, 'Saved now has Hat'],
  ['Save', 'type Mutation', 'type Unused', {}, 'no mutation type'],
])('%s fails when %j becomes %j', async (name, from, to, given, text) => {
  const schema = changed(from, to);
  expect(
    found(name, schema)
      .filter((line) => line.startsWith('failure'))
      .join('\n'),
  ).toContain(text);
  expect(await succeeds(name, schema, given)).toBe(false);
});

test.each<Case>([
  ['Shirt', 'to: Int', 'to: Int, step: Int! = 1, more: Int', { filter: { range: {} } }],
  ['Shirt', 'to: Int', 'to: Float', { filter: { range: { to: 1 } } }],
  ['Shirt', 'to: Int', 'to: [Int]', { filter: { range: { to: 1 } } }],
  ['Shirt', 'size: Size,', 'size: String,', { filter: { size: 'S' } }],
  ['Shirt', '{ RED BLUE }', '{ RED GREEN }', { colour: 'GREEN' }],
  ['Shirt', 'colour: Colour!', 'colour: String!', { colour: 'teal' }],
  ['Shirt', 'id: ID!', 'id: Int!', { id: 1 }],
  ['Shirt', 'made: Day', 'made: String!', {}],
  ['Item', 'brim: Float!', 'brim: Int!', {}],
  ['Item', 'Shirt | Hat', 'Shirt | Hat | NotFoundError', { __typename: 'NotFoundError' }],
  ['Motto', '{ S M }', '{ S }', {}],
  ['Save', 'message: String!', 'message: String!, code: Int', {}],
])('%s still works when %j becomes %j', async (name, from, to, given) => {
  const schema = changed(from, to);
  expect(found(name, schema)).toEqual([]);
  expect(await succeeds(name, schema, given)).toBe(true);
});

test.each([
  ['Shirt', 'cents: Int!', 'cents: Day!', /^unsure: Shirt.cents/],
  ['Shirt', 'to: Int', 'to: Day', /^unsure: Range.to/],
  ['Cached', 'directive @cached on QUERY', '', /^unsure: .*@cached/],
  ['Shirt', 'cents: Int!', 'cents: Int! @deprecated(reason: "Use amount")', /^deprecated: .*Shirt.cents.*Use amount/],
  ['Shirt', 'to: Int', 'to: Int @deprecated(reason: "Use until")', /^deprecated: .*Range.to.*Use until/],
  ['Shirt', '{ S M }', '{ S M @deprecated(reason: "Sold out") }', /^deprecated: .*Size.M.*Sold out/],
])('%s gets only a warning when %j becomes %j', (name, from, to, pattern) => {
  expect(found(name, changed(from, to))).toEqual([expect.stringMatching(pattern)]);
});

test.each(affordableCorpora)('nothing in %s fails on its own schema', async (name) => {
  const schema = buildSchema(readFileSync(corpusSchema(name), 'utf8'), { assumeValid: true });
  const findings = (await generateCorpus(name)).tools.flatMap(({ document }) =>
    checkOperation(document.operation, schema),
  );
  expect(findings.filter(({ severity }) => severity !== 'deprecated')).toEqual([]);
});

test('a custom scalar with bounds raises doubt only once its type changes', () => {
  const schema = (type: string) =>
    buildSchema(`scalar Money scalar Cents input Range { to: ${type} } type Query { a(most: Money, in: Range): Int }`);
  const document = parse('query A($most: Money, $in: Range) { a(most: $most, in: $in) }');
  const tools = { A: { variables: { most: { maximum: 5 }, 'in.to': { maximum: 5 } } } };
  const [tool] = toolsFromManifest(JSON.parse(plugin(schema('Money'), [{ document }], { emit: 'manifest', tools })));
  const { operation } = (tool as ToolDefinition).document;
  expect(checkOperation(operation, schema('Money'))).toEqual([]);
  expect(checkOperation(operation, schema('Cents'))).toEqual([
    { severity: 'unsure', message: expect.stringContaining('Range.to is now of type Cents') },
  ]);
});

test('a file in a custom scalar raises no doubt', () => {
  const document = parse('query Scan { shirt { made @mcpFile(mimeType: "image/png") } }');
  const [tool] = toolsFromManifest(JSON.parse(plugin(buildSchema(SCHEMA), [{ document }], { emit: 'manifest' })));
  expect(checkOperation((tool as ToolDefinition).document.operation, buildSchema(SCHEMA))).toEqual([]);
});
