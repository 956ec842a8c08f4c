// What a model reads under `discovery: 'search'`.
import { type ToolsFromSchemaOptions, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { defineTool, type ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { generate } from '../support/codegen.js';
import { connect, MODERN } from './clients.js';
import { startServer } from './servers.js';
import { generateShop } from './shop.js';

const SCHEMA = `
  scalar Upload
  type Tag { id: ID!  value: String }
  type Asset { id: ID! }
  input TagInput { value: String!  rank: Int }
  type Query { tags: [Tag]  assets: [Asset] }
  type Mutation {
    "Makes a tag" createTag(input: TagInput!): Tag
    "Deletes an asset, whichever tag it has" deleteAsset(id: ID!): Boolean
    createAsset(file: Upload!): Asset
    createSecretAsset(file: Upload!): Asset @inaccessible
    createStaffAsset(file: Upload!): Asset @requiresScopes(scopes: [["staff"]])
  }
  type Subscription { assets: [Asset]  assetAdded: Asset }`;

const rootTools = (options?: ToolsFromSchemaOptions) => toolsFromSchema(SCHEMA, { onNotice() {}, ...options });

async function start(options: Partial<ServeOptions>, path = '') {
  const { url } = await startServer({ discovery: 'search', mutations: 'allow', ...options } as ServeOptions);
  const client = await connect(MODERN, url + path);
  return async (name: string, args: Record<string, unknown>) =>
    (await client.callTool({ name, arguments: args })).structuredContent as Record<string, unknown>;
}

test('a result has the signature, and a tool that only mentions a word is left out beside a good match', async () => {
  const call = await start({ tools: rootTools() });
  expect(await call('search_tools', { query: 'create tag', kind: 'write' })).toEqual({
    tools: [
      {
        name: 'CreateTag',
        signature: '(input: { value: string, rank?: int }, fields?: string[])',
        description: expect.stringMatching(/^Makes a tag/),
        callWith: 'call_write_tool',
      },
    ],
  });
  expect(await call('search_tools', { query: 'whichever' })).toMatchObject({ tools: [{ name: 'DeleteAsset' }] });
});

test('a signature makes room for the argument that the query names', async () => {
  const settings = Array.from({ length: 40 }, (_, n) => `flag${n}: Boolean`).join(' ');
  const schema = `type Query { a: Int }  input Change { ${settings} responsibleTeamMemberId: ID }
    type Mutation { updateTicket(input: Change!): Int }`;
  const call = await start({ tools: toolsFromSchema(schema) });
  const search = async (query: string) => JSON.stringify(await call('search_tools', { query }));
  expect(await search('update the ticket')).not.toContain('responsibleTeamMemberId');
  expect(await search('update the members of a ticket')).toContain('responsibleTeamMemberId?: ID');
});

test('a result explains the scalars that it names, and a cut description still says that it is deprecated', async () => {
  const schema = `"Whole cents" scalar Money  type Query { a: Int }
    type Mutation { "${'Pays back. '.repeat(30)}" refund(amount: Money!): Int @deprecated(reason: "Use credit") }`;
  const call = await start({ tools: toolsFromSchema(schema, { onNotice() {} }) });
  expect(await call('search_tools', { query: 'refund' })).toMatchObject({
    tools: [{ signature: '(amount: Money)', description: expect.stringMatching(/^Deprecated. Pays back/) }],
    scalars: { Money: 'Whole cents' },
  });
});

test('search and describe_tool spell a type and a default alike', async () => {
  const schema = 'type Query { price(id: ID!, rate: Float!, count: Int = 3): Int }';
  const call = await start({ tools: toolsFromSchema(schema) });
  const signature = '(id: ID, rate: number, count?: int = 3)';
  expect(await call('search_tools', { query: 'price' })).toMatchObject({ tools: [{ signature }] });
  expect(await call('describe_tool', { name: 'Price' })).toMatchObject({ signature, definitions: ['ID = string'] });
});

test('where the best match has no tool, the tools that only mention its words are left out', async () => {
  const notes = Array.from({ length: 5 }, (_, n) => `"Reads a report, which may be saved as a file" report${n}: Int`);
  const schema = `scalar Upload  type Query { ${notes.join(' ')} }  type Mutation { fileUpload(file: Upload!): Int }`;
  const call = await start({ tools: toolsFromSchema(schema, { onNotice() {} }) });
  const { tools, unavailable } = await call('search_tools', { query: 'upload file' });
  expect(unavailable).toEqual([expect.stringMatching(/^Mutation.fileUpload has no tool/)]);
  expect(tools).toHaveLength(1);
});

test('a root field with no tool is named with the reason, under its own kind', async () => {
  const call = await start({ tools: rootTools() });
  expect(await call('search_tools', { query: 'create asset', kind: 'write' })).toMatchObject({
    unavailable: [expect.stringMatching(/^Mutation.createAsset has no tool, because it requires a file/)],
  });
  expect(await call('search_tools', { query: 'asset added', kind: 'read' })).toMatchObject({
    unavailable: [expect.stringMatching(/^Subscription.assetAdded has no tool, because it is a subscription/)],
  });
  expect(JSON.stringify(await call('search_tools', { query: 'assets' }))).not.toContain('Subscription.assets');
});

test('a result says that its tool leaves out an optional file', async () => {
  const schema =
    'scalar Upload  type Query { a: Int }  type Mutation { "Sets or removes it" avatar(file: Upload): Int }';
  const call = await start({ tools: toolsFromSchema(schema, { onNotice() {} }) });
  expect(await call('search_tools', { query: 'avatar' })).toMatchObject({
    tools: [
      { signature: '()', description: 'Sets or removes it\n\nThis tool cannot send `file`, so it runs without.' },
    ],
  });
});

test('a root field that is hidden from the caller is never named', async () => {
  const tools = rootTools();
  async function named(options: Partial<ServeOptions>, path?: string): Promise<string[]> {
    const call = await start({ tools, ...options }, path);
    const queries = ['create asset', 'createSecretAsset', 'createStaffAsset'];
    const found = await Promise.all(queries.map((query) => call('search_tools', { query })));
    return [...new Set(JSON.stringify(found).match(/Mutation\.\w+/g))].sort();
  }
  expect(await named({})).toEqual(['Mutation.createAsset']);
  expect(await named({ localCaller: { scopes: ['staff'] } })).toContain('Mutation.createStaffAsset');
  expect(await named({ tools: rootTools({ exclude: ['createAsset'] }) })).toEqual([]);
  expect(await named({ tools: rootTools({ include: ['*Tag'] }) })).toEqual([]);
  expect(await named({ tools: tools.slice(1) })).toEqual([]);
  expect(await named({ mutations: 'deny' })).toEqual([]);
  expect(await named({ mutations: ['CreateTag'] })).toEqual([]);
  expect(await named({ toolSets: { tags: ['*Tag*'] } }, '/tags')).toEqual([]);
});

test('describe_tool has every rule and whole descriptions, and the JSON Schema of a hand-written tool', async () => {
  const why = `In cents. ${'It is never rounded. '.repeat(9)}`.trim();
  const { tools } = await generate({
    schema: `
      enum Speed { "By air" FAST  SLOW }
      input Way @oneOf { speed: Speed  days: [Int!] }
      type Query { quote("${why}" value: Int!, way: Way, count: Int): Quote }
      type Quote { price: Int  tax: Int }`,
    operations: `"Prices a parcel" query quote($value: Int!, $way: Way, $count: Int) {
      quote(value: $value, way: $way, count: $count) { price tax }
    }`,
    config: {
      projection: true,
      tools: { quote: { annotations: { idempotentHint: true }, variables: { count: { maximum: 9 } } } },
    },
  });
  const own = defineTool({ name: 'Own', description: 'Mine', inputSchema: { n: z.number().gt(0) }, handler: () => '' });
  const call = await start({ tools: [...tools, own] });
  const { signature, ...rest } = await call('describe_tool', { name: 'Quote' });
  expect(signature).toContain(
    `(value: int /* ${why} */, way?: Way, count?: int /* maximum 9 */ /* Not null. */, fields?`,
  );
  expect(rest).toEqual({
    name: 'Quote',
    description: 'Prices a parcel',
    annotations: { idempotentHint: true },
    callWith: 'call_read_tool',
    definitions: [
      'Way = one of { days?: int[] /* Not null. */, speed?: Speed /* Not null. */ }',
      "Speed = 'FAST' | 'SLOW' /* FAST: By air */",
    ],
  });
  expect(await call('describe_tool', { name: 'Own' })).toMatchObject({ inputSchema: own.inputJsonSchema });
});

test("describe_tool keeps within the tool's budget, and says where the rest is", async () => {
  const call = await start({ tools: (await generateShop()).tools });
  const { definitions, note } = await call('describe_tool', { name: 'FindProducts' });
  expect(definitions).toEqual([expect.stringMatching(/^ProductFilter = .*price\?: PriceRange.*tag39/)]);
  expect(note).toBe('describe_input_type shows the types that are left out.');
});

test('over 100 tools with no `discovery` get one line at start-up', async () => {
  const tools = Array.from({ length: 101 }, (_, n) =>
    defineTool({ name: `T${n}`, description: 'A', handler: () => '' }),
  );
  for (const options of [{ tools: tools.slice(1) }, { tools, discovery: 'list' }, { tools, discovery: 'search' }]) {
    expect((await startServer(options as ServeOptions)).logged()).not.toContain('discovery');
  }
  expect((await startServer({ tools })).logged()).toMatch(/Listing 101 tools .* 150 kB .*`discovery: 'search'`/);
});
