import { buildSchema } from 'graphql';
import { explorerTools } from 'graphql-codegen-mcp/explore';
import { expect, test } from 'vitest';
import { failure } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { connect } from '../support/mcp.js';

const schema = buildSchema(
  `
    type Query { note(filter: Filter, order: Order, hiddenArgument: Int @inaccessible): Note, hiddenRoot: Int @inaccessible, any: Any }
    type Note { body: String, hiddenField: Int @inaccessible, audit: HiddenType }
    type HiddenType @inaccessible { body: String }
    union Any = Note | HiddenType
    input Filter { phrase: String, hiddenInput: Int @inaccessible }
    enum Order { NEWEST, HIDDEN_VALUE @inaccessible }
  `,
  { assumeValidSDL: true },
);

async function start() {
  const { endpoint, requests } = await startBackend(() => ({ data: { note: { body: 'Hello' } } }));
  return { ...(await connect('SDK 2', explorerTools(schema), { endpoint })), requests };
}

test('search and describe show nothing that is @inaccessible', async () => {
  const { call } = await start();
  const answers = await Promise.all([
    ...['hidden', 'note', 'body', 'order'].map((query) => call('search_schema', { query })),
    ...['Query', 'Query.note', 'Note', 'Any', 'Filter', 'Order', 'iddenType'].map((name) =>
      call('describe_type', { name }),
    ),
  ]);
  expect(JSON.stringify(answers)).not.toMatch(/hidden|audit/i);
  for (const shown of ['phrase', 'NEWEST', 'Note.body', '... on Note'])
    expect(JSON.stringify(answers)).toContain(shown);
});

test.each([
  ['{ hiddenRoot }', 'hiddenRoot'],
  ['{ note { hiddenField } }', 'hiddenField'],
  ['{ note(hiddenArgument: 1) { body } }', 'hiddenArgument'],
  ['{ note(filter: { hiddenInput: 1 }) { body } }', 'hiddenInput'],
  ['{ note(order: HIDDEN_VALUE) { body } }', 'HIDDEN_VALUE'],
  ['{ any { ... on HiddenType { body } } }', 'HiddenType'],
])('%s is refused, and a near miss gets no hint of it', async (query, name) => {
  const { call, requests } = await start();
  expect(await call('execute_graphql', { query })).toMatchObject(failure(name));
  const nearMiss = await call('execute_graphql', { query: query.replace(name, name.slice(1)) });
  expect(nearMiss).toMatchObject(failure(name.slice(1)));
  expect(JSON.stringify(nearMiss)).not.toContain(name);
  expect(requests).toEqual([]);
});

test("the API's own introspection is no way around it, and the rest can be queried", async () => {
  const { call } = await start();
  for (const query of ['{ __schema { types { name } } }', '{ __type(name: "Note") { fields { name } } }']) {
    expect(await call('execute_graphql', { query })).toMatchObject(failure('Use search_schema'));
  }
  const result = await call('execute_graphql', { query: '{ note(order: NEWEST) { body } }' });
  expect(result.structuredContent).toEqual({ note: { body: 'Hello' } });
});
