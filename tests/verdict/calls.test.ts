// What only TypeScript has. tests/languages/cases.yaml has the verdicts of generated tools.
import { buildSchema, graphql } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { createRuntime, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { freePort } from '../../scripts/support/ports.js';
import { failure } from '../runtime/set-up.js';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { connect } from '../support/mcp.js';

const schema = `
  type Order { id: ID! }
  type UserError { message: String! }
  type PlacePayload { order: Order, userErrors: [UserError!] }
  type Query { order: Order }
  type Mutation { place: PlacePayload }`;
const mutations = 'allow';

const startShop = (rootValue: object) =>
  startBackend(({ query }) => graphql({ schema: buildSchema(schema), source: query, rootValue }));

describe('a tool with no operation of its own', () => {
  const others = [...toolsFromSchema(schema, { onNotice() {} }), ...explorerTools(buildSchema(schema))];
  const calls = [
    ['Place', { fields: ['order.id'] }],
    ['execute_graphql', { query: 'mutation { ...P } fragment P on Mutation { place { order { id } } }' }],
  ] as const;

  test.each(calls)('%s is refused, and succeeds, as a generated one does', async (name, args) => {
    const root = { place: { order: { id: 'o7' }, userErrors: [{ message: 'Sold out' }] } };
    const { call } = await connect('SDK 2', others, { endpoint: (await startShop(root)).endpoint, mutations });
    expect(await call(name, args)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/refused.*Sold out/s) }],
    });
    root.place.userErrors = [];
    expect((await call(name, args)).structuredContent).toEqual({ place: { order: { id: 'o7' } } });
  });
});

test('a mutation was never executed if the connection was refused', async () => {
  const { tool } = await generate({ schema, operations: 'mutation place { place { order { id } } }' });
  const { execute } = createRuntime({ endpoint: `http://127.0.0.1:${await freePort()}/`, mutations });
  const error = await failure(execute(tool('Place').document as TypedDocument<object, object>));
  expect(error).toMatchObject({ kind: 'network', effect: 'none', message: expect.not.stringContaining('applied') });
});

test.each([
  [
    'type Payload { clientMutationId: String, ticket: Ticket, query: Query }',
    { ticket: null },
    { ticket: { id: 't1' } },
  ],
  ['type Payload { ids: [ID!]! }', { ids: [] }, { ids: ['t1'] }],
  ['type Row { name: String } type Payload { rows: [Row!]! }', { rows: [] }, { rows: [{ name: 'Ida' }] }],
])("a root field's default selection of %s shows whether the write was applied", async (types, stopped, applied) => {
  const sdl = `${types} type Ticket { id: ID! } type Query { a: Int } type Mutation { update: Payload }`;
  const rootValue: { update: object } = { update: stopped };
  const { endpoint } = await startBackend(({ query }) =>
    graphql({ schema: buildSchema(sdl), source: query, rootValue }),
  );
  const { call } = await connect('SDK 2', toolsFromSchema(sdl), { endpoint, mutations });
  expect((await call('Update', {})).structuredContent).toHaveProperty('__note');
  rootValue.update = applied;
  expect((await call('Update', {})).structuredContent).toEqual({ update: expect.anything() });
});
