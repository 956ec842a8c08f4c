// A module and a manifest feed one tool builder, so their tools have to be alike in all that a client can see.
import { join } from 'node:path';
import { toolsFromManifest } from 'graphql-codegen-mcp/manifest';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { type InputShape, resolved, withoutNull } from '../../npm/runtime/shape/index.js';
import { corpus } from '../../scripts/support/paths.js';
import { generate, generateErrors, type Input, OUTPUT, PLUGIN } from '../support/codegen.js';
import { affordableCorpora, corpusSchema } from '../support/corpus.js';
import { internalsOf } from '../support/internals.js';
import { connect } from '../support/mcp.js';
import { watchStderr } from '../support/stderr.js';
import { accepted, mappingCases, refused } from './mapping-cases.js';

const generates = {
  [OUTPUT]: { plugins: [PLUGIN] },
  'tools.json': { plugins: [PLUGIN], config: { emit: 'manifest' } },
};

async function generateBoth({ config, host, ...input }: Input) {
  const { project, tools } = await generate({ ...input, host: { ...host, config: { ...config }, generates } });
  const manifest = JSON.parse(project.read('tools.json'));
  return { manifest, ofModule: tools, ofManifest: toolsFromManifest(manifest) };
}

type Call = [name: string, args: Record<string, unknown>, data: unknown];

/** All that a client is listed and answered, and that the API is sent. */
async function observe(tools: ToolDefinition[], calls: Call[]) {
  watchStderr();
  const [sent, results]: [unknown[], unknown[]] = [[], []];
  let data: unknown;
  const fetch = async (_url: unknown, init?: RequestInit) => {
    sent.push(JSON.parse(String(init?.body)));
    return Response.json({ data });
  };
  const endpoint = 'http://127.0.0.1/graphql';
  const { listed, call } = await connect('SDK 2', tools, { endpoint, fetch, mutations: 'allow' });
  for (const [name, args, answer] of calls) {
    data = answer;
    results.push(await call(name, args));
  }
  const documents = tools.map(({ document }) => [String(document), { ...document.operation, variables: 0, result: 0 }]);
  return {
    listed,
    sent,
    results,
    documents: JSON.stringify(documents),
    inputs: tools.map((it) => it.wholeInputJsonSchema),
  };
}

async function expectAlike(both: Awaited<ReturnType<typeof generateBoth>>, calls: Call[]) {
  // A Zod expression and its JSON Schema word a refusal differently.
  const hasExpression = Object.values<object>(both.manifest.shapes).some((shape) => 'expression' in shape);
  const withoutWords = (result: unknown) => ({ ...Object(result), content: expect.anything() });
  const expected = await observe(both.ofModule, calls);
  const results = hasExpression ? expected.results.map(withoutWords) : expected.results;
  expect(await observe(both.ofManifest, calls)).toEqual({ ...expected, results });
  return expected;
}

describe("a manifest's tools are the module's", () => {
  test.each(mappingCases)('in $name', async ({ schema, operations, config, variables, result }) => {
    const both = await generateBoth({ schema, operations, config: { ...config, describeOutput: true } });
    const name = both.ofModule[0]?.name as string;
    const [[goodArgs = {}], [goodData]] = [variables.accept, result.accept];
    const { sent } = await expectAlike(both, [
      ...[...accepted(variables), ...refused(variables)].map((args): Call => [name, args, goodData]),
      ...[...accepted(result), ...refused(result)].map((data): Call => [name, goodArgs, data]),
    ]);
    expect(sent).not.toEqual([]);
  });

  test.each([{}, { inputSchemaBudget: 600 }, { clientProfile: 'openai-strict' }, { clientProfile: 'gemini' }])(
    'with every setting of a tool, under %j',
    async (shared) => {
      const both = await generateBoth({
        schema: `
          input Filter { ${Array.from({ length: 20 }, (_, index) => `field${index}: String`).join(' ')} or: [Filter!] }
          type Book { id: ID!, title: String }
          type PageInfo { endCursor: String, hasNextPage: Boolean! }
          type Books { nodes: [Book!]!, pageInfo: PageInfo! }
          type Query { books(first: Int, after: String, codes: [ID!], filter: Filter, shop: ID!): Books! }
          type Problem { message: String! }
          type Added { book: Book, errors: [Problem!]! }
          type Mutation { add: Added }`,
        operations: `
          query books($first: Int, $after: String, $codes: [ID!], $filter: Filter, $shop: ID!) {
            books(first: $first, after: $after, codes: $codes, filter: $filter, shop: $shop) {
              nodes { ...Line } pageInfo { endCursor hasNextPage }
            }
          }
          mutation add { add { book { ...Line } } }
          mutation restock { add { book { id } } }
          fragment Line on Book { id title }`,
        config: {
          ...shared,
          tools: {
            books: {
              projection: true,
              examples: [{ first: 2 }],
              meta: { team: 'a' },
              annotations: { openWorldHint: false },
              variables: { first: { maximum: 5 }, codes: { maxItems: 2, pattern: '^[A-Z]+$' }, shop: { value: 's' } },
            },
            restock: { scopes: ['stock'] },
          },
        },
      });
      const page = { books: { nodes: [{ id: '1', title: 'Emma' }], pageInfo: { endCursor: 'a', hasNextPage: false } } };
      const { results } = await expectAlike(both, [
        ['Books', { codes: ['A'], fields: ['books.nodes.title'] }, page],
        ['Books', { first: 6, codes: ['a', 'B', 'C'], fields: ['nothing'] }, page],
        ['Add', {}, { add: { book: null, _mcp_errors: [{ message: 'The shelf is full' }] } }],
        ['Restock', {}, { add: { book: { id: '1' } } }],
      ]);
      expect(results.map((result) => Object(result).isError === true)).toEqual([false, true, true, true]);
    },
  );

  test.each(affordableCorpora)('in %s', async (name) => {
    const host = { schema: corpusSchema(name), documents: join(corpus, name, 'operations/**/*.graphql') };
    const both = await generateBoth({ schema: '', operations: {}, config: { skipDocumentsValidation: true }, host });
    await expectAlike(
      both,
      both.ofModule.map((tool) => [tool.name, {}, {}]),
    );
  });
});

const day = {
  schema: 'scalar Day type Query { rain(day: Day!): Int }',
  operations: 'query rain($day: Day!) { rain(day: $day) }',
};

test('a manifest of another version says to regenerate, and other JSON what is wanted', async () => {
  const { manifest } = await generateBoth(day);
  expect(() => toolsFromManifest({ ...manifest, version: manifest.version + 1 })).toThrow(
    /^Another version .* this manifest\. Run `npx graphql-codegen` to regenerate it\.$/,
  );
  for (const other of ['tools.json', { format: 'apollo-persisted-query-manifest', version: 1 }])
    expect(() => toolsFromManifest(other)).toThrow('`emit: manifest`');
});

test("a scalar's Zod expression is never run from a manifest: its JSON Schema judges", async () => {
  const { manifest } = await generateBoth({ ...day, config: { scalarSchemas: { Day: 'z.iso.date()' } } });
  const [tool] = toolsFromManifest(JSON.parse(JSON.stringify(manifest).replace('z.iso.date()', 'z.never()')));
  expect(tool?.readArguments({ day: '2024-02-29' }).problems).toEqual([]);
  expect(tool?.readArguments({ day: 'Monday' }).problems).toContainEqual({
    path: ['day'],
    message: 'Invalid ISO date',
  });
});

test.each(["z.array(z.string().refine((day) => day !== 'Sunday'))", 'z.string().regex(/^mon/i)', 'z.httpUrl()'])(
  'a manifest cannot hold %s, so none is written',
  async (Day) => {
    const errors = await generateErrors({ ...day, config: { emit: 'manifest', scalarSchemas: { Day } } });
    expect(JSON.stringify(errors)).toContain('a manifest holds no code');
  },
);

test.each([
  ['z.guid()', '00000000-0000-0000-0000-000000000001'],
  ['z.email()', 'kit@example.com'],
  ['z.iso.datetime({ offset: true })', '2024-02-29T10:00:00+02:00'],
  ['z.iso.datetime({ precision: -1 })', '2024-02-29T10:00Z'],
])('the JSON Schema of %s takes what the expression does', async (Day, value) => {
  const { ofManifest } = await generateBoth({ ...day, config: { scalarSchemas: { Day } } });
  expect(ofManifest[0]?.readArguments({ day: value }).problems).toEqual([]);
  expect(ofManifest[0]?.readArguments({ day: 'Monday' }).problems).not.toEqual([]);
});

test('private fields, files and how a tool is served are alike in both', async () => {
  const both = await generateBoth({
    schema: 'scalar Upload enum Grade { A } type Query { grade: Grade!, scans(of: Upload): [String!] }',
    operations: `query scans($of: Upload) @mcpTool(public: true, timeoutMs: 9, view: true) {
      grade @private scans(of: $of) @mcpFile(mimeType: "image/png") @private }`,
    config: { scalarSchemas: { Upload: 'file' } },
  });
  for (const tool of [...both.ofModule, ...both.ofManifest]) {
    expect(tool).toMatchObject({ public: true, timeoutMs: 9, view: true });
    const { result, variables } = internalsOf(tool).document.operation;
    expect(resolved(result)).toMatchObject({
      fields: { grade: { isPrivate: true }, scans: { isPrivate: true, file: { mimeType: 'image/png' } } },
    });
    expect(withoutNull((resolved(variables) as InputShape).fields.of?.shape ?? variables)).toHaveProperty(
      'isFile',
      true,
    );
  }
});
