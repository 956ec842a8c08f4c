import { buildSchema, GraphQLInt, GraphQLObjectType, GraphQLSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { expect, test } from 'vitest';
import { generate, generateErrors } from '../support/codegen.js';
import { connect } from '../support/mcp.js';

const schema = `
  directive @requiresScopes(scopes: [[String!]!]!) on FIELD_DEFINITION | OBJECT | ENUM
  enum Grade @requiresScopes(scopes: "grades") { A }
  interface Person { phone: String }
  type Member implements Person {
    name: String, grade: Grade
    phone: String @requiresScopes(scopes: [["phone"]])
    salary: Int @requiresScopes(scopes: [["hr"], ["audit", "payroll"]])
    odd: Int @requiresScopes(scopes: [["a b"]])
  }
  type Vault @requiresScopes(scopes: [["vault"]]) { size: Int }
  type Problem { message: String! }
  type PayPayload { total: Int, userErrors: [Problem!]! @requiresScopes(scopes: [["errors"]]) }
  type Query { member(id: ID): Member, person: Person, vault: Vault }
  type Mutation { pay: PayPayload }`;

test('a tool needs the scopes of what it sends, and hears of those that a verdict brings', async () => {
  const operations = `
    query a { member { name } }
    query b { member { ...Pay } } fragment Pay on Member { salary }
    query c @mcpTool(scopes: ["hr"]) { member { salary grade } vault { size } }
    query d { person { phone } }
    mutation e { pay { total } }`;
  const { tools, warnings } = await generate({ schema, operations });
  expect(tools.map(({ document }) => document.operation.scopes)).toEqual([
    [],
    [{ anyOf: ['hr', 'audit'] }, { anyOf: ['hr', 'payroll'] }],
    ['grades', 'hr', 'vault'],
    ['phone'],
    ['errors'],
  ]);
  expect(warnings.filter(({ text }) => text.includes('needs the scope'))).toMatchObject([
    { text: expect.stringContaining('`e` needs the scope `errors`') },
  ]);
});

test.each([
  ['@mcpTool(public: true) { vault { size } }', 'is public, but it needs the scope `vault`'],
  ['@mcpTool(public: true, scopes: ["x"]) { member { name } }', 'is public, but it needs the scope `x`'],
  ['($id: ID @mcpToolVariable(from: { claim: "sub" })) @mcpTool(public: true) { member(id: $id) { name } }', 'a claim'],
  ['{ member { odd } }', '`Member.odd` names "a b"'],
])('query a %s is refused', async (rest, reason) => {
  expect((await generateErrors({ schema, operations: `query a ${rest}` }))[0]?.text).toContain(reason);
});

test("a root field's tool needs the scopes of the paths that a call picks, and none for its default", async () => {
  const tools = toolsFromSchema(schema, { onNotice() {} });
  expect(tools.find(({ name }) => name === 'Vault')?.document.operation.scopes).toEqual(['vault']);
  const sent: string[] = [];
  const fetch = async (_url: unknown, init?: RequestInit) => {
    sent.push(JSON.parse(String(init?.body)).query);
    return Response.json({ data: { member: null } });
  };
  const { call } = await connect('SDK 2', tools, { endpoint: 'http://127.0.0.1/graphql', fetch });
  expect((await call('Member', { fields: ['phone'] })).content[0]?.text).toMatch(/scope.*phone/);
  expect((await call('Member', {})).isError).toBeUndefined();
  expect(sent).toEqual([expect.stringContaining('{ name }')]);
});

test('a free-form query needs the scopes of what it selects', async () => {
  const sent: string[] = [];
  const fetch = async (_url: unknown, init?: RequestInit) => {
    sent.push(JSON.parse(String(init?.body)).query);
    return Response.json({ data: { member: null } });
  };
  const tools = explorerTools(buildSchema(schema));
  const { call } = await connect('SDK 2', tools, { endpoint: 'http://127.0.0.1/graphql', fetch });
  const run = async (query: string) => (await call('execute_graphql', { query })).content[0]?.text;
  expect(await run('{ member { ...F } } fragment F on Person { phone }')).toContain('needs the scope phone');
  expect(await run('{ __type(name: "Member") { name } member { name } }')).toBe('{"member":null}');
  expect(sent).toEqual([expect.stringContaining('__type')]);
});

test.each([[{ requiresScopes: { scopes: [['a']] } }], [[{ name: 'requiresScopes', args: { scopes: [['a']] } }]]])(
  'a schema that is built in code has them in extensions: %j',
  (directives) => {
    const query = new GraphQLObjectType({
      name: 'Query',
      fields: { size: { type: GraphQLInt, extensions: { directives } } },
    });
    expect(toolsFromSchema(new GraphQLSchema({ query }))[0]?.document.operation.scopes).toEqual(['a']);
  },
);
