import { buildSchema, GraphQLObjectType, GraphQLSchema, GraphQLString, printSchema } from 'graphql';
import { expect, test } from 'vitest';
import { withoutInaccessible } from './inaccessible.js';

const build = (sdl: string) => buildSchema(sdl, { assumeValidSDL: true });
const shown = (sdl: string) => printSchema(withoutInaccessible(build(sdl)));

test('what is marked is gone, with what cannot be used without it', () => {
  const marked = `
    directive @cached(ttl: Int, tier: Tier) on FIELD
    enum Tier { GOLD @inaccessible }
    enum Order { DATE, RANK @inaccessible }
    input Filter @oneOf { phrase: String, rank: Int @inaccessible, tier: Tier, not: Filter }
    interface Audited @inaccessible { id: ID }
    interface Node { id: ID, score: Int }
    type Note implements Node & Audited { id: ID, score: Int @inaccessible }
    type Draft implements Node { id: ID, score: Int }
    extend type Draft @inaccessible
    union Hit = Note | Draft
    type Query {
      hits(filter: Filter, debug: Boolean @inaccessible, order: Order! = RANK, then: [Order] = [DATE]): [Hit!]!
      node: Node
      draft: Draft
      byRank(rank: Int! @inaccessible): Note
    }
    type Mutation @inaccessible { purge: Int }`;
  const expected = `
    directive @cached(ttl: Int) on FIELD
    enum Order { DATE }
    input Filter @oneOf { phrase: String, not: Filter }
    interface Node { id: ID }
    type Note implements Node { id: ID }
    union Hit = Note
    type Query { hits(filter: Filter, order: Order, then: [Order] = [DATE]): [Hit!]!, node: Node }`;
  expect(shown(marked)).toBe(printSchema(build(expected)));
});

test.each([
  ['federation__inaccessible', ''],
  [
    'private',
    'extend schema @link(url: "/federation/v2.3", import: ["@key", { name: "@inaccessible", as: "@private" }])',
  ],
  ['hidden', 'schema @link(url: "/inaccessible/v0.2", as: "hidden") { query: Query }'],
  ['hidden', 'schema @core(feature: "/inaccessible/v0.1", as: "hidden") { query: Query }'],
])('the directive may be named @%s', (name, link) => {
  expect(shown(`${link} type Query { a: Int @other, b: Int @${name} }`)).toBe('type Query {\n  a: Int\n}');
});

test.each([[{ inaccessible: {} }], [[{ name: 'inaccessible' }]]])(
  'a schema built in code marks with %j',
  (directives) => {
    const fields = { a: { type: GraphQLString }, b: { type: GraphQLString, extensions: { directives } } };
    const schema = new GraphQLSchema({ query: new GraphQLObjectType({ name: 'Query', fields }) });
    expect(printSchema(withoutInaccessible(schema))).toBe('type Query {\n  a: String\n}');
  },
);
