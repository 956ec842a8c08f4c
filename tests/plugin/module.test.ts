import { parse, print } from 'graphql';
import { createRuntime, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { beforeAll, describe, expect, test } from 'vitest';
import * as z from 'zod';
import { startBackend } from '../support/backend.js';
import { type Generated, generate, OUTPUT } from '../support/codegen.js';
import { advertised, connect, SDKS } from '../support/mcp.js';
import { exportedNames } from '../support/module.js';
import { typeCheck } from '../support/type-check.js';
import * as library from './library.js';

const search = `query search($text: String!) {
  search(text: $text) { __typename ... on Book { title } ... on Author { name } }
}`;
const unusedFragment = 'fragment Unused on Author { name }';
const operations = [library.operations, search, unusedFragment].join('\n');

const usage = `
import { McpServer as Server1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { McpServer as Server2 } from '@modelcontextprotocol/server';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import type * as z from 'zod';
import * as tools from './tools.js';

const { defaultMcpHandler, execute } = createRuntime({ endpoint: 'http://127.0.0.1/graphql' });
const server1 = new Server1({ name: 'library', version: '1' });
const server2 = new Server2({ name: 'library', version: '1' });
for (const tool of tools.allMcpTools) {
  server1.registerTool(tool.name, tool.config, defaultMcpHandler(tool));
  server2.registerTool(tool.name, tool.config, defaultMcpHandler(tool));
}

const getBook = tools.GetBookToolDefinition;
getBook satisfies tools.ToolDefinition;
server2.registerTool(getBook.name, getBook.config, defaultMcpHandler(getBook));
server1.registerTool('Own', { inputSchema: tools.GetBookQueryVariablesSchema.shape }, async (args) => {
  const { book } = await execute(tools.GetBookDocument, args);
  return { content: [{ type: 'text', text: book?.title ?? args.id }] };
});

type Same<A, B> = 0 extends 1 & A ? false : [A, B] extends [B, A] ? true : false;
true satisfies Same<z.infer<typeof tools.SearchBooksQuerySchema>, tools.SearchBooksQuery>;
true satisfies Same<z.infer<typeof tools.SearchBooksQueryVariablesSchema>, tools.SearchBooksQueryVariables>;
true satisfies Same<z.infer<typeof tools.GetBookQueryVariablesSchema.shape.id>, string>;
true satisfies Same<z.infer<typeof tools.BookFilterSchema>, tools.BookFilter>;
true satisfies Same<z.infer<typeof tools.BookCardFragmentSchema>, tools.BookCardFragment>;
true satisfies Same<tools.Format, 'PAPER' | 'AUDIO'>;

const found = await execute(tools.SearchDocument, { text: 'a' });
true satisfies Same<typeof found, tools.SearchQuery>;
for (const hit of found.search) {
  (hit.__typename === 'Book' ? hit.title : hit.name) satisfies string;
  // @ts-expect-error
  hit.title.length;
}
// @ts-expect-error
await execute(tools.GetBookDocument, { id: 1 });
// @ts-expect-error
await execute(tools.GetBookDocument, {});
// @ts-expect-error
tools.GetBookQueryVariablesSchema.shape.missing;
`;

const documentNodeUsage = `
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
tools.GetBookDocument satisfies TypedDocumentNode<tools.GetBookQuery, tools.GetBookQueryVariables>;
// @ts-expect-error
tools.GetBookDocument satisfies TypedDocumentNode<tools.SearchQuery, tools.SearchQueryVariables>;
`;

const book = { id: '1', title: 'Война и мир', format: 'PAPER', author: null };

describe.each(['string', 'documentNode'])('with documentMode %s', (documentMode) => {
  let generated: Generated;
  beforeAll(async () => {
    generated = await generate({ schema: library.schema, operations, config: { documentMode } });
  });

  const documentOf = (name: string) => generated.exports[name] as TypedDocument<object, Record<string, unknown>>;

  test('the module and its documented uses pass strict tsc', () => {
    const { project } = generated;
    project.write({ 'usage.ts': usage + (documentMode === 'documentNode' ? documentNodeUsage : '') });
    expect(typeCheck([project.path('usage.ts')])).toEqual([]);
  });

  test('the module imports only the runtime', () => {
    const specifiers = generated.source.matchAll(/^(?:import|export|\})[^'"=\n]*(?:from|import) ['"](.+)['"]/gm);
    const imported = new Set(Array.from(specifiers, ([, specifier]) => specifier));
    expect(imported).toEqual(new Set(['graphql-codegen-mcp/runtime']));
  });

  test('a document prints as its operation and the fragments that it reaches', () => {
    const text = String(documentOf('GetBookDocument'));
    expect(print(parse(text))).toBe(print(parse(library.getBook + library.bookCard)));
  });

  test('execute sends a document with the headers and returns its data', async () => {
    const { endpoint, requests } = await startBackend(() => ({ data: { book } }));
    const { execute } = createRuntime({ endpoint, headers: { 'x-shelf': 'top' } });
    expect(await execute(documentOf('GetBookDocument'), { id: '1' })).toEqual({ book });
    expect(requests).toMatchObject([
      { query: String(documentOf('GetBookDocument')), variables: { id: '1' }, headers: { 'x-shelf': 'top' } },
    ]);
  });

  test('execute checks variables and results as the tool does', async () => {
    const { endpoint, requests } = await startBackend(() => ({ data: { book: { ...book, format: 'CLAY' } } }));
    const { execute } = createRuntime({ endpoint });
    await expect(execute(documentOf('GetBookDocument'), { id: 1 })).rejects.toThrow(/\bid\b/);
    expect(requests).toEqual([]);
    await expect(execute(documentOf('GetBookDocument'), { id: '1' })).rejects.toThrow('format');
  });

  test('execute applies the mutation policy by tool name', async () => {
    const data = { addBook: { id: '1' } };
    const { endpoint, requests } = await startBackend(() => ({ data }));
    const add = (mutations?: string[]) =>
      createRuntime({ endpoint, ...(mutations && { mutations }) }).execute(documentOf('AddBookDocument'), {
        title: 'a',
      });
    await expect(add()).rejects.toThrow('mutations');
    await expect(add(['GetBook'])).rejects.toThrow('AddBook');
    expect(requests).toEqual([]);
    expect(await add(['AddBook'])).toEqual(data);
  });

  test.each(SDKS)('a client of %s lists the tools and calls one', async (sdk) => {
    const { endpoint } = await startBackend(() => ({ data: { book } }));
    const { listed, call } = await connect(sdk, generated.tools, { endpoint });
    expect(listed.map(({ name }) => name).sort()).toEqual([...library.toolNames, 'Search'].sort());
    const { structuredContent, content } = await call('GetBook', { id: '1' });
    expect(structuredContent).toEqual({ book });
    expect(content.map(({ text }) => JSON.parse(text))).toEqual([{ book }]);
  });

  if (documentMode === 'documentNode') {
    test('a document is an AST that graphql-js prints as the same text', () => {
      const document = generated.exports.GetBookDocument as ReturnType<typeof parse>;
      expect(document.kind).toBe('Document');
      expect(print(document)).toBe(print(parse(String(document))));
    });
  }
});

describe('with no options', () => {
  let generated: Generated;
  beforeAll(async () => {
    generated = await generate({ schema: library.schema, operations });
  });

  test('documents are strings', async () => {
    const explicit = await generate({ schema: library.schema, operations, config: { documentMode: 'string' } });
    expect(generated.source).toBe(explicit.source);
  });

  test('the module passes the stricter flags that projects turn on', () => {
    const flags = ['exactOptionalPropertyTypes', 'noUncheckedIndexedAccess', 'verbatimModuleSyntax', 'declaration'];
    const options = Object.fromEntries([...flags, 'erasableSyntaxOnly'].map((flag) => [flag, true]));
    expect(typeCheck([generated.project.path(OUTPUT)], options)).toEqual([]);
  });

  test.each([
    ['a query', 'SearchBooks', ['Query', 'QuerySchema', 'QueryVariables', 'QueryVariablesSchema', 'Document']],
    ['a mutation', 'AddBook', ['Mutation', 'MutationSchema', 'MutationVariables', 'MutationVariablesSchema']],
    ['a fragment', 'BookCard', ['Fragment', 'FragmentSchema', 'FragmentDoc']],
    ['an enum', 'Format', ['', 'Schema']],
    ['an input', 'BookFilter', ['', 'Schema']],
  ])('%s has its exports', (_, name, suffixes) => {
    expect(exportedNames(generated.source)).toEqual(expect.arrayContaining(suffixes.map((suffix) => name + suffix)));
  });

  test('what no operation reaches is left out', () => {
    expect(generated.source).not.toMatch(/Mood|ReviewFilter|Unused/);
  });

  test('a tool definition is made of the other exports', () => {
    const { exports } = generated;
    const tool = generated.tool('SearchBooks');
    expect(tool).toBe(exports.SearchBooksToolDefinition);
    expect(tool.document).toBe(exports.SearchBooksDocument);
    expect(tool.inputSchemaObject).toBe(exports.SearchBooksQueryVariablesSchema);
    expect(tool.outputSchemaObject).toBe(exports.SearchBooksQuerySchema);
  });

  test('variables and results are Zod objects with a shape', () => {
    const { inputSchemaObject, outputSchemaObject } = generated.tool('SearchBooks');
    expect(inputSchemaObject).toBeInstanceOf(z.ZodObject);
    expect(outputSchemaObject).toBeInstanceOf(z.ZodObject);
    expect(Object.keys(inputSchemaObject.shape)).toEqual(['filter', 'first']);
    expect(Object.keys(outputSchemaObject.shape)).toEqual(['books']);
    expect(inputSchemaObject.extend({ page: z.int() }).parse({ page: 1 })).toEqual({ page: 1 });
  });

  test('descriptions are JSDoc', () => {
    for (const description of ['Finds books', 'How a book is published']) {
      expect(generated.source).toMatch(new RegExp(String.raw`/\*\*(?:(?!\*/)[^])*${description}`));
    }
  });

  test('both SDKs advertise the same plain object schemas, in JSON Schema 2020-12', async () => {
    const { endpoint } = await startBackend(() => ({}));
    const schemasOf = async (sdk: (typeof SDKS)[number]) => {
      const { listed } = await connect(sdk, generated.tools, { endpoint });
      return listed.flatMap(({ inputSchema, outputSchema }) => [inputSchema, outputSchema]);
    };
    const schemas = await schemasOf('SDK 1');
    expect(schemas).toEqual(await schemasOf('SDK 2'));
    for (const schema of schemas) {
      expect(schema).toMatchObject({ type: 'object', properties: {} });
      expect(schema.$schema ?? '2020-12').toContain('2020-12');
    }
  });

  test('each schema defines the named types that it reaches, and no others', async () => {
    const { inputSchema, outputSchema } = await advertised(generated.tool('SearchBooks'));
    expect(inputSchema.properties?.filter?.anyOf).toEqual([inputSchema.$defs?.BookFilter, { type: 'null' }]);
    expect(Object.keys(inputSchema.$defs ?? {}).sort()).toEqual(['BookFilter', 'Format']);
    expect(Object.keys(outputSchema.$defs ?? {}).sort()).toEqual(['Format', 'fragment.BookCard']);
    expect((await advertised(generated.tool('AddBook'))).inputSchema.$defs).toBeUndefined();
  });
});
