import { usePersistedOperations } from '@graphql-yoga/plugin-persisted-operations';
import { createRuntime, type PersistedDocuments } from 'graphql-codegen-mcp/runtime';
import { createSchema, createYoga } from 'graphql-yoga';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLIENTS, connect, failure } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { generate, OUTPUT, PLUGIN } from '../support/codegen.js';
import { listen } from '../support/listen.js';
import { replyJson } from './scripted-api.js';
import { setUp } from './set-up.js';

const schema = `
  type Note { id: ID  text: String }
  type Query { note(text: String): Note }
  type Mutation { add(text: String!): Note }
`;
const emitting = (emit: string) => ({ plugins: [PLUGIN], config: { emit } });
const { tools, tool, project } = await generate({
  schema,
  operations: `
    "Reads a note" query note { note(text: "Привет 😀 \\"\\n") { ...Whole } }
    mutation add($text: String!) { add(text: $text) { ...Whole } }
    fragment Whole on Note { text ...Id }
    fragment Id on Note { id }
  `,
  host: {
    generates: {
      [OUTPUT]: { plugins: [PLUGIN] },
      'documents.json': emitting('persisted-documents'),
      'manifest.json': emitting('apollo-manifest'),
    },
  },
});

const manifest: { id: string; body: string }[] = JSON.parse(project.read('manifest.json')).operations;
const lists = {
  documentId: new Map<string, string>(Object.entries(JSON.parse(project.read('documents.json')))),
  apq: new Map(manifest.map(({ id, body }) => [id, body])),
};

/** Yoga, with arbitrary queries turned off. */
async function startYoga(shape: PersistedDocuments, list = lists[shape]) {
  const add = vi.fn((_: unknown, { text }: { text: string }) => ({ id: '1', text }));
  const requests: object[] = [];
  const yoga = createYoga({
    schema: createSchema({ typeDefs: schema, resolvers: { Query: { note: (_, args) => args }, Mutation: { add } } }),
    logging: false,
    plugins: [
      { onParams: ({ params }: { params: object }) => void requests.push(params) },
      usePersistedOperations({
        getPersistedOperation: (id) => list.get(id) ?? null,
        ...(shape === 'documentId' && {
          extractPersistedOperationId: (params) => (params as { documentId?: string }).documentId ?? null,
        }),
      }),
    ],
    extraParamNames: ['documentId'],
  });
  return { endpoint: `${await listen(yoga)}/graphql`, add, requests };
}

function add(endpoint: string, persistedDocuments: PersistedDocuments | false) {
  return createRuntime({ endpoint, persistedDocuments, mutations: 'allow' }).callTool(tool('Add'), { text: 'a' }, {});
}

describe.each(['documentId', 'apq'] as const)('%s', (shape) => {
  test.each(CLIENTS)('%s calls an API that runs only what the generated list has', async (kind) => {
    const { endpoint, requests } = await startYoga(shape);
    const { url } = await startServer({ tools, endpoint, persistedDocuments: shape, mutations: 'allow' });
    const client = await connect(kind, url);
    expect(await client.callTool({ name: 'Note' })).toMatchObject({
      structuredContent: { note: { text: 'Привет 😀 "\n' } },
    });
    expect(await client.callTool({ name: 'Add', arguments: { text: 'milk' } })).toMatchObject({
      structuredContent: { add: { id: '1', text: 'milk' } },
    });
    const keys = [shape === 'apq' ? 'extensions' : 'documentId', 'operationName', 'variables'];
    expect(requests.map((params) => Object.keys(params).sort())).toEqual([keys, keys]);
  });

  test('an operation that is not on the list fails after one request', async () => {
    const api = await startYoga(shape, new Map());
    expect(await add(api.endpoint, shape)).toMatchObject(failure(/Nothing was run.*regenerate the list/));
    expect([api.requests.length, api.add.mock.calls.length]).toEqual([1, 0]);
  });

  test('the wrong shape, or the text, gets advice on the option', async () => {
    const api = await startYoga(shape);
    for (const wrong of [shape === 'apq' ? 'documentId' : 'apq', false] as const) {
      expect(await add(api.endpoint, wrong)).toMatchObject(failure('should set `persistedDocuments`'));
    }
    expect(api.add).not.toHaveBeenCalled();
  });
});

test("a resolver's error of the same name is not taken for a refusal", async () => {
  const errors = [{ message: 'PersistedQueryNotFound', path: ['add'] }];
  const { endpoint } = await setUp(replyJson({ data: { add: null }, errors }));
  expect(await add(endpoint, 'apq')).toMatchObject(failure(/add: PersistedQueryNotFound\n.*may have been applied/));
});

test('each operation is hashed once', async () => {
  const { endpoint } = await startYoga('apq');
  const fresh = { operation: Object.create(tool('Note').document.operation) };
  const digest = vi.spyOn(crypto.subtle, 'digest');
  onTestFinished(() => digest.mockRestore());
  const { execute } = createRuntime({ endpoint, persistedDocuments: 'apq' });
  const results = await Promise.all([1, 2, 3].map(() => execute<object, object>(fresh)));
  expect(results).toMatchObject(Array(3).fill({ note: {} }));
  expect(digest).toHaveBeenCalledOnce();
});

test('any other value of the option is refused', () => {
  expect(() => add('http://127.0.0.1/graphql', true as never)).toThrow("must be 'documentId', 'apq' or false");
});
