import { buildSchema, graphql } from 'graphql';
import { explorerTools } from 'graphql-codegen-mcp/explore';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { expect, test } from 'vitest';
import { failure } from '../server/clients.js';
import { startBackend } from '../support/backend.js';

const schema = buildSchema(`
  schema { query: Read, mutation: Write }
  interface Node { id: ID }
  interface Adder { add: String }
  union Anything = Write | Note
  type Note implements Node & Adder { id: ID, add: String, owner: Owner }
  type Owner { actions: [Write!] }
  type Read { admin: Write, note: Note, node: Node, adder: Adder, anything: Anything }
  type Write implements Node & Adder { id: ID, add: String, batch: Write, query: Read }
`);

async function run(query: string, mutations: 'allow' | 'deny') {
  let writes = 0;
  const write: object = { __typename: 'Write', add: () => String(++writes), batch: () => write, query: () => read };
  const note = { __typename: 'Note', id: '1', add: 'text', owner: { actions: [write] } };
  const read = { admin: write, note, node: write, adder: write, anything: write };
  const { endpoint } = await startBackend(({ query: source }) =>
    graphql({ schema, source, rootValue: { ...read, ...write } }),
  );
  const tool = explorerTools(schema).find(({ name }) => name === 'execute_graphql');
  const result = await createRuntime({ endpoint, mutations }).callTool(tool as never, { query }, {});
  return { result, writes };
}

test.each([
  '{ admin { add } }',
  '{ admin { id: add } }',
  '{ admin { ... { add } } }',
  '{ admin { ...Add } } fragment Add on Adder { add }',
  '{ note { owner { actions { add } } } }',
  '{ node { ... on Write { add } } }',
  '{ adder { add } }',
  '{ anything { ... on Adder { add } } }',
  '{ note { ...Add } admin { ...Add } } fragment Add on Adder { add }',
  'mutation { query { admin { add } } }',
])('%s is refused, whatever the policy', async (query) => {
  for (const mutations of ['deny', 'allow'] as const) {
    expect(await run(query, mutations)).toMatchObject({ result: failure('"add" is a mutation'), writes: 0 });
  }
});

test.each([
  ['{ admin { __typename } node { id } __schema { description } }', 0],
  ['{ note { ... on Adder { add } } adder { ... on Note { add } } }', 0],
  ['mutation { add batch { add } query { note { add } } }', 2],
])('%s runs', async (query, writes) => {
  expect(await run(query, 'allow')).toMatchObject({ result: { structuredContent: expect.any(Object) }, writes });
});
