// Each folder in fixtures/ holds what a user of one release stored. Never edit them: if a test fails, mend the package.
// Generated modules are build output, so they are made anew from the stored config.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, graphql } from 'graphql';
import { createRuntime, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { run } from '../cli/command.js';
import { changesBetween, contractOf } from '../review/contracts.js';
import { startBackend } from '../support/backend.js';
import { runCodegen } from '../support/codegen.js';
import { connect, type ListedTool, SDKS } from '../support/mcp.js';
import { importModule } from '../support/module.js';
import { createProject } from '../support/project.js';
import { typeCheck } from '../support/type-check.js';

const MODULES = ['tools.ts', 'strict-tools.ts'];

const REGENERATE = /^Another version .* `npx graphql-codegen` to regenerate it\.$/;

const summary = { id: '1', title: 'Emma', format: 'PAPER' };
const details = { price: 9.5, published: '1815-12-23T00:00:00Z', cover: '#00ff00', extra: { a: [1] }, cursor: 'c1' };
const author = { __typename: 'Author', id: '2', name: 'Jane Austen' };
const book = { __typename: 'Book', ...summary, ...details, authors: [author] };

const rootValue = {
  book,
  books: [book],
  search: [book, author],
  nodes: [book, author],
  loans: [book],
  addBook: { book: null, errors: [{ message: 'The shelf is full' }] },
};

function copyOf(release: string) {
  const folder = join(import.meta.dirname, 'fixtures', release);
  return createProject(
    Object.fromEntries(readdirSync(folder).map((it) => [it, readFileSync(join(folder, it), 'utf8')])),
  );
}

describe('a project of 0.1.0', () => {
  const project = copyOf('0.1.0');
  const schema = buildSchema(project.read('schema.graphql'));
  const stored = project.read('contract.json');
  // The changelog's step for a bounded variable that is to keep taking null.
  project.write({ 'codegen.yml': project.read('codegen.yml').replace('maximum: 50', 'maximum: 50, nullable: true') });

  beforeAll(async () => {
    const { outputs, error } = await runCodegen(project, parse(project.read('codegen.yml')));
    if (error) throw error;
    project.write({ ...outputs, 'stored.json': stored });
  });

  async function start(file: string) {
    const sent: unknown[] = [];
    const { endpoint } = await startBackend(({ query, variables }) => {
      sent.push(variables);
      return graphql({ schema, rootValue, source: query, variableValues: variables });
    });
    return { sent, options: { endpoint, mutations: ['AddBook'] }, ...(await importModule(project.path(file))) };
  }

  test('so does a module of a later format, before it calls what this runtime lacks', async () => {
    project.write({
      'later.ts': project.read('tools.ts').replace(/requireFormat\(\d+\);/, 'requireFormat(99); mcp.later();'),
    });
    await expect(importModule(project.path('later.ts'))).rejects.toThrow(REGENERATE);
  });

  test('generates modules that type-check', () => {
    expect(typeCheck(MODULES.map(project.path))).toEqual([]);
  });

  describe.each(SDKS)('under %s', (sdk) => {
    test('advertises the tools of its contract', async () => {
      const { tools, options } = await start('tools.ts');
      const { listed } = await connect(sdk, tools, options);
      const promised: Record<string, ListedTool> = JSON.parse(stored).tools;
      expect(listed.map(({ name }) => name)).toEqual(Object.keys(promised));
      for (const { name, inputSchema, outputSchema } of listed) {
        // A contract refers to the types that a listing writes in place, and `diff` compares those.
        const { properties = {}, required } = promised[name]?.inputSchema ?? {};
        expect(Object.keys(inputSchema.properties ?? {}), name).toEqual(Object.keys(properties));
        expect(inputSchema.required, name).toEqual(required);
        expect(outputSchema.required, name).toEqual(promised[name]?.outputSchema.required);
      }
    });

    test('answers with fragments, unions and scalars', async () => {
      const { tools, options } = await start('tools.ts');
      const { call } = await connect(sdk, tools, options);
      expect((await call('GetBook', { key: { id: '1' }, withAuthors: true })).structuredContent).toEqual({
        book: { ...summary, ...details, writers: [{ name: 'Jane Austen' }] },
      });
      expect((await call('Search', { text: 'a' })).structuredContent).toEqual({
        search: [
          { __typename: 'Book', ...summary },
          { __typename: 'Author', name: 'Jane Austen' },
        ],
      });
      expect((await call('ListNodes', {})).structuredContent).toEqual({
        nodes: [
          { id: '1', title: 'Emma' },
          { id: '2', name: 'Jane Austen' },
        ],
      });
      expect(await call('AddBook', { book: { title: 'Emma' } })).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining('The shelf is full') }],
      });
    });

    test('checks arguments in full, also where the input schema is cut', async () => {
      const { tools, options, sent } = await start('tools.ts');
      const { call, listed } = await connect(sdk, tools, options);
      expect(JSON.stringify(listed.find(({ name }) => name === 'ListBooks')?.inputSchema)).not.toContain('before');
      for (const [name, args] of [
        ['ListBooks', { filter: { published: { before: 'today' } } }],
        ['ListBooks', { first: 51 }],
        ['ListBooks', { inStock: false }],
        ['GetBook', { key: { id: '1', isbn: '2' } }],
        ['AddBook', { book: { title: 'Emma', cover: 'green' } }],
      ] as const) {
        expect((await call(name, args)).isError, JSON.stringify(args)).toBe(true);
      }
      const filter = { and: [{ published: { before: details.published } }] };
      expect((await call('ListBooks', { filter })).structuredContent).toEqual({ books: [summary] });
      expect(sent).toEqual([{ filter, inStock: true }]);
    });

    test('reads arguments in the openai-strict spelling', async () => {
      const { tools, options, sent } = await start('strict-tools.ts');
      const { call } = await connect(sdk, tools, options);
      const result = await call('GetBook', { key: { id: '1', isbn: null }, withAuthors: null });
      expect(result.structuredContent).toEqual({ book: { ...summary, ...details } });
      expect(sent).toEqual([{ key: { id: '1' } }]);
    });
  });

  test.for(MODULES)('fills bound variables from the caller, in %s', async (file) => {
    const { exports, options, sent } = await start(file);
    const caller = { claims: { sub: 'ann' }, headers: new Headers({ 'x-branch': 'Bath' }), scopes: ['loans'] };
    const data = await createRuntime(options).execute(
      exports.MyLoansDocument as TypedDocument<unknown, object>,
      {},
      { caller },
    );
    expect(data).toEqual({ loans: [{ title: 'Emma' }] });
    expect(sent).toEqual([{ reader: 'ann', branch: 'Bath' }]);
  });

  describe('its contract, of version 1,', () => {
    const { config } = parse(project.read('codegen.yml'));
    const sources = { schema: project.read('schema.graphql'), operations: project.read('operations.graphql'), config };

    test("equals today's", async () => {
      const { exitCode, stdout } = await run(project.directory, ['diff', 'stored.json', 'contract.json']);
      expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: 'No changes.' });
    });

    test('raises no alarm over a profile or rules, which it did not record', () => {
      const tools = { ...config.tools, search: { checkSelects: [{ conditionValue: 'true' }] } };
      const today = contractOf({ ...sources, config: { ...config, tools, clientProfile: 'openai-strict' } });
      expect(changesBetween(stored, today)).toEqual([]);
    });

    test('shows what was lost since', () => {
      const today = contractOf({
        ...sources,
        schema: sources.schema.replace('name: String!', 'name: String'),
        config: { ...config, errorsAt: [], tools: { ...config.tools, addBook: { errorsAt: [] }, myLoans: {} } },
      });
      expect(changesBetween(stored, today)).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ level: 'breaking', tool: 'Search', kind: 'output-widened' }),
          expect.objectContaining({ tool: 'AddBook', kind: 'errors-changed' }),
          expect.objectContaining({ tool: 'MyLoans', kind: 'scope-loosened' }),
          expect.objectContaining({ tool: 'MyLoans', kind: 'binding-changed' }),
        ]),
      );
    });
  });
});

describe('a project of 0.2.0', () => {
  const project = copyOf('0.2.0');
  const stored = project.read('contract.json');
  const { config } = parse(project.read('codegen.yml'));
  const sources = { schema: project.read('schema.graphql'), operations: project.read('operations.graphql'), config };

  beforeAll(async () => {
    const { outputs, error } = await runCodegen(project, parse(project.read('codegen.yml')));
    if (error) throw error;
    project.write({ ...outputs, 'stored.json': stored });
  });

  test('its module says to regenerate', async () => {
    project.write({ 'stale.ts': project.read('tools.ts').replace(/requireFormat\(\d+\)/, 'requireFormat(2)') });
    await expect(importModule(project.path('stale.ts'))).rejects.toThrow(REGENERATE);
  });

  test.each(SDKS)('keeps its rules under %s', async (sdk) => {
    const rootValue = {
      lend: { __typename: 'OnLoanError', message: 'Ann has it' },
      giveBack: { success: true, fine: 0 },
    };
    const schema = buildSchema(sources.schema);
    const { endpoint } = await startBackend(({ query, variables }) =>
      graphql({ schema, rootValue, source: query, variableValues: variables }),
    );
    const { call } = await connect(sdk, (await importModule(project.path('tools.ts'))).tools, {
      endpoint,
      mutations: 'allow',
    });
    expect(await call('Lend', { book: '1' })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('Ann has it') }],
    });
    expect((await call('GiveBack', { loan: '1' })).structuredContent).toEqual({ giveBack: { fine: 0 } });
    expect((await call('ListBooks', { title: '1984' })).isError).toBe(true);
  });

  test("its contract, of version 2, differs from today's only by the null that a bound now refuses", async () => {
    const { stdout } = await run(project.directory, ['diff', 'stored.json', 'contract.json']);
    expect(stdout).toBe('Breaking\n  ListBooks input.window: no longer takes null\n\n1 breaking, 0 to review, 0 safe.');
  });

  test('its contract shows what has changed since', () => {
    const tools = {
      ...config.tools,
      listBooks: {},
      myLoans: {},
      addBook: {},
      giveBack: { appliedWhen: 'giveBack.success' },
    };
    const changes = changesBetween(stored, contractOf({ ...sources, config: { tools } }));
    expect(changes).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ tool: 'ListBooks', kind: 'row-rule-removed' }),
        expect.objectContaining({ tool: 'myLoans', kind: 'check-removed' }),
        expect.objectContaining({ tool: 'AddBook', kind: 'scope-loosened' }),
        expect.objectContaining({ tool: 'GiveBack', kind: 'errors-changed' }),
        expect.objectContaining({ tool: 'GiveBack', kind: 'verdict-changed', level: 'review' }),
      ]),
    );
  });
});
