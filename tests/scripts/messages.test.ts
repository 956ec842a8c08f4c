// What the model reads: a script's result, its errors and the tools' signatures.
import { buildSchema } from 'graphql';
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import type { CallResult } from '../support/mcp.js';
import { typeCheck } from '../support/type-check.js';
import { startScripts } from './support.js';

test.each([
  [
    'a Map, a Set and a BigInt',
    'return [new Map([["a", 1]]), new Set([2]), 10n ** 20n]',
    [{ a: 1 }, [2], `1${'0'.repeat(20)}`],
  ],
  [
    'a Map whose keys are records',
    'return new Map([[{ id: 1 }, 5], [{ id: 2 }, 6]])',
    [
      [{ id: 1 }, 5],
      [{ id: 2 }, 6],
    ],
  ],
  [
    'a sorted Map with numbers for keys, at any depth',
    'return { top: new Map([["north", new Map([["307", 9], [12, 5]])]]) }',
    {
      top: {
        north: [
          ['307', 9],
          [12, 5],
        ],
      },
    },
  ],
  ['an order of names', 'return ["Z", "é", "a"].sort((a, b) => a.localeCompare(b))', ['a', 'é', 'Z']],
  [
    'an order with options',
    'return ["a10", "a9"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true }))',
    ['a9', 'a10'],
  ],
  ['an iterator', 'return new Map([["a", 1]]).keys()', ['a']],
  ['a date', 'return new Date(0)', '1970-01-01T00:00:00.000Z'],
  ['code in a fence', '```ts\nreturn 1 // one\n```\n', 1],
  ['any text', 'return (await tools.Echo({ text: "я😀\\0" })).echo', 'я😀\0'],
  ['a caught error', 'try { await tools.Echo({ text: {} }) } catch (e) { return e.message.includes("text") }', true],
])('%s comes whole', async (_, code, result) => {
  expect(await (await startScripts()).value(code)).toEqual(result);
});

test('a script that returns nothing is told so, with what it logged', async () => {
  const { structuredContent } = await (await startScripts()).run('console.log("sum", { a: 1 })');
  expect(structuredContent).toEqual({ result: null, note: expect.stringContaining('`return`'), logs: 'sum {"a":1}' });
});

test.each([
  ['const a: number = 1;\nconst b = ;', /at line 2, `const b = ;`: Unexpected token\nIt did not run/],
  ['let a;\nlet a;', /at line 2, `let a;`.*\nIt did not run/],
  ['if (true) {\nreturn 1', /at line 2, `return 1`/],
  ['import fs from "node:fs";\nreturn 1', /at line 1.*no import/s],
  ['type A = {\n  a: 1\n};\nconst { echo } = tools.Echo();\nreturn echo.length', /at line 5.*has `await`/s],
  ['1;\r\nawait tools.Echo({ txt: "a" })', /at line 2, `await tools.*unknown key "txt"; valid keys are "text"/s],
  ['\n\nreturn tools.echo()', /at line 3.*The nearest is Echo/],
  ['setTimeout(() => {})', /at line 1.*setTimeout.* is not defined\nA script has only standard JavaScript/],
  ['function f() {\n  return f() + 1\n}\nf()', /at line 2.*endless recursion/s],
  ['console.log("so far");\nthrow { code: 7 }', /: \{"code":7\}\nIt logged:\nso far$/],
  ['eval("(".repeat(1e5))', /^(?!.*did not run).*stack/s],
  ['return 1 + (await tools.Echo()).size', /is NaN.*\nIt read keys that the data does not have: Echo.size\.$/],
  ['new Date().toLocaleString("en", { month: "long" })', /at line 1.*needs Intl/],
  ['(0.25).toLocaleString("en", { style: "percent" })', /at line 1.*needs Intl/],
  ['"a".localeCompare("b", "no such locale")', /RangeError.*locale/],
  ['return { due: new Date(undefined) }', /"due" is an invalid date/],
  ['await new Promise(() => {})', /a promise that nothing can settle/],
  ['return { total: 1 + undefined }', /"total" is NaN/],
  ['return [tools.Echo()]', /"0" is a promise\. Await it/],
  ['await tools.Echo({ text: 0 / 0 })', /at line 1.*"text" is NaN/],
  ['throw new Error("x".repeat(1e6))', /^.{2000,2200}$/],
])('%j fails with its place and cause', async (code, message) => {
  expect(await (await startScripts()).error(code)).toMatch(message);
});

test('a key that no record has is named, and one that some have, or that the script adds, is not', async () => {
  const items = [{ state: 'PAID' }, { state: 'OPEN', due: 1 }];
  const orders = defineTool({ name: 'Orders', description: 'Lists', handler: () => ({ items }) });
  const { structuredContent } = await (await startScripts({ tools: [orders] })).run(`
    const { items } = await tools.Orders();
    for (const item of items) item.sum = (item.sum ?? 0) + (item.due ?? 0);
    return { paid: items.filter((item) => item.status === 'PAID').length, items }`);
  expect(structuredContent).toEqual({
    result: {
      paid: 0,
      items: [
        { ...items[0], sum: 0 },
        { ...items[1], sum: 1 },
      ],
    },
    note: 'It read keys that the data does not have: items.status.',
  });
});

test('a result says that calls failed, since the script may have missed it', async () => {
  const { structuredContent } = await (await startScripts()).run(`
    const settled = await Promise.allSettled([{ text: 'a' }, { txt: 'b' }].map(tools.Echo));
    return settled.filter(({ status }) => status === 'fulfilled').length`);
  expect(structuredContent).toEqual({ result: 1, note: expect.stringMatching(/^1 of its calls failed.*"txt"/s) });
});

test.each([
  ['a callback', '[1].forEach(async (it) => { it.no.length })'],
  ['a callback, after it has waited', '[1].forEach(async (it) => (await 0, await 0, it.no.length))'],
  ['a function that is only called', 'async function add(it) { it.no.length } add(1)'],
  ['a method', '({ async add(it) { it.no.length } }).add(1)'],
  ['a static method', 'class Sum { static async add(it) { it.no.length } } Sum.add(1)'],
  ['a function in a function', '(async (a) => async (it) => it.no.length)(0).then((add) => void add(1))'],
  ['a `then`', 'tools.Echo().then((it) => it.echo.no.length); await tools.Echo(); await tools.Echo()'],
  ['a `Promise.all`', 'Promise.all([1].map(async (it) => it.no.length))'],
  ['a promise', 'new Promise(() => (1).no.length)'],
])('an error in %s that nothing awaits is told, with its line', async (_, code) => {
  const { structuredContent } = await (await startScripts()).run(`let n = 0;\n${code};\nreturn n`);
  const note = expect.stringMatching(/^Async code that nothing awaited failed at line 2, .*'length' of undefined\.$/);
  expect(structuredContent).toEqual({ result: 0, note });
});

test('an error that leaves a script waiting is told', async () => {
  const code = 'await new Promise(async (resolve) => resolve((1).no.length))';
  expect(await (await startScripts()).error(code)).toMatch(/nothing can settle.*'length' of undefined/s);
});

test('an error that is handled, however late, is not told, and async functions mean what they did', async () => {
  const { structuredContent } = await (await startScripts()).run(`
    const fail = async () => { throw new Error('no') };
    const early = fail();
    await tools.Echo();
    try { await early } catch {}
    await fail().finally(() => {}).catch(() => {});
    await Promise.allSettled([fail(), Promise.reject(1)]);
    await Promise.any([fail(), 1]);
    await Promise.all([fail(), fail()]).then(null, () => {});
    class A { async n() { return this.m } }
    class B extends A { m = 1; async n(): Promise<number> { return await super.n() + arguments[0] } }
    async function* count() { yield 3 }
    const result = [await new B().n(1), await (async () => ({ a: 1 }))(), early instanceof Promise];
    for await (const n of count()) result.push(n);
    return result`);
  expect(structuredContent).toEqual({ result: [2, { a: 1 }, true, 3] });
});

async function runOver(amounts: string, code: string) {
  const tools = toolsFromSchema('scalar numeric type Query { amounts: [numeric!]! }', { onNotice() {} });
  const fetch = async () => new Response(`{"data":{"amounts":${amounts}}}`);
  const { run } = await startScripts({ tools, fetch });
  return (await run(`const { amounts } = await tools.Amounts(); ${code}`)).structuredContent;
}

test('long decimals add up, and a result that shows their rounding says so', async () => {
  const sum = 'return amounts.reduce((sum, amount) => sum + amount, 0).toFixed(2)';
  expect(await runOver('[10,3.3333333333333333,20]', sum)).toEqual({ result: '33.33' });
  expect(await runOver('[3.3333333333333333,6.6666666666666667]', sum)).toEqual({ result: '10.00' });
  expect(await runOver('[3.3333333333333333]', 'return amounts')).toEqual({
    result: [10 / 3],
    note: expect.stringContaining('3.3333333333333333, were rounded'),
  });
});

test("a long whole number keeps its digits, with a note, and the API's own strings need none", async () => {
  expect(await runOver('[1,9007199254740993]', 'return amounts')).toEqual({
    result: [1, '9007199254740993'],
    note: expect.stringMatching(/9007199254740993, came as strings.*BigInt/),
  });
  const texts = ['3.3333333333333333', '9007199254740993'];
  expect(await runOver(JSON.stringify(texts), 'return amounts')).toEqual({ result: texts });
});

const schema = `
  enum State { OPEN, PAID }
  input Filter { state: State, or: [Filter!] }
  type Order { id: ID!, cents: Int!, state: State! }
  type Query { orders(filter: Filter, take: Int, tenant: ID): [Order!]!, count: Int! }
  type Mutation { refund: Int }`;

async function describe(options: object, names: string[]) {
  const { client } = await startScripts(options);
  const { content } = (await client.callTool({ name: 'describe_script_tools', arguments: { names } })) as CallResult;
  return content[0]?.text ?? '';
}

test('the signatures of every kind of tool are TypeScript, which a script that uses them fits', async () => {
  const { tools, project } = await generate({
    schema,
    operations: `
      "Lists orders" query orders($filter: Filter, "Page size" $take: Int, $tenant: ID) {
        orders(filter: $filter, take: $take, tenant: $tenant) { ...Line }
      }
      fragment Line on Order { id cents state }`,
    config: { tools: { orders: { variables: { take: { maximum: 50 }, tenant: { value: 't' } } } } },
  });
  const own = defineTool({
    name: 'to-euros',
    description: 'Converts',
    inputSchema: { cents: z.int().min(0).describe('The price') },
    outputSchema: { euros: z.number() },
    handler: ({ cents }) => ({ euros: cents / 100 }),
  });
  const fromSchema = toolsFromSchema(buildSchema(schema), { include: ['Query.count'] });
  const text = await describe({ tools: [...tools, own, ...fromSchema] }, ['Orders', 'to-euros', 'Count']);

  expect(text).toContain('/** Lists orders */');
  expect(text).toContain('take?: number /* maximum 50 */ /* Page size */');
  expect(text).toContain('cents: number /* minimum 0 */ /* The price */');
  expect(text).not.toContain('tenant');
  project.write({
    'script.ts': `${text}
      const { orders } = await tools.Orders({ filter: { or: [{ state: 'PAID' }] } });
      const { euros } = await tools['to-euros']({ cents: orders[0]?.cents ?? 0 });
      export const sum: number = euros + (await tools.Count()).count;
      // @ts-expect-error
      await tools.Orders({ filter: { state: 'LOST' } });`,
  });
  expect(typeCheck([project.path('script.ts')])).toEqual([]);
});

test('signatures stay within a budget, and say what is left out', async () => {
  const names = Array.from({ length: 50 }, (_, index) => `Tool${index}`);
  const tools = names.map((name) => defineTool({ name, description: 'word '.repeat(100), handler: () => '' }));
  const text = await describe({ tools }, names);
  expect(text.length).toBeLessThan(12_500);
  expect(text).toMatch(/\/\/ Ask again for the tools that did not fit: Tool3\d, .*Tool49$/);
});

test('only what a script can call is described', async () => {
  expect(await describe({ mutations: 'allow' }, [])).toBe('Name some of these: Echo, Mine');
  expect(await describe({ mutations: 'allow' }, ['Wipe'])).toContain('no script can call it');
  expect(await describe({}, ['Secret'])).toContain('no tool named');
});

test('signatures have each rule, and the end of a long description', async () => {
  const { tools } = await generate({
    schema: `type Query { "${'Finds things. '.repeat(30)}" find(first: Int, sort: String, codes: [ID!]): [ID!] }`,
    operations:
      'query find($first: Int, $sort: String, $codes: [ID!]) { find(first: $first, sort: $sort, codes: $codes) }',
    config: {
      tools: {
        find: {
          examples: [{ first: 5 }],
          variables: {
            first: { enum: [5, 20], nullable: false },
            sort: { enum: ['id', 'by name'] },
            codes: { maxItems: 3, pattern: '^[A-Z]+$' },
          },
        },
      },
    },
  });
  const text = await describe({ tools }, ['Find']);
  expect(text).toContain('Page size: first. Example arguments: {"first":5} */');
  expect(text).toContain(`first?: 5 | 20; sort?: 'id' | "by name";`);
  expect(text).toContain('codes?: Array<ID /* pattern ^[A-Z]+$ */> /* maxItems 3 */ | null');
  expect(text).toContain('\ntype ID = string\n');
});

test("under openai-strict, a script's null is a null, as its signatures and examples say", async () => {
  const { tools } = await generate({
    schema,
    operations: 'query orders($filter: Filter, $take: Int) { orders(filter: $filter, take: $take) { id } }',
    config: { clientProfile: 'openai-strict', tools: { orders: { examples: [{ filter: { state: null } }] } } },
  });
  expect(await describe({ tools }, ['Orders'])).toContain('Example arguments: {"filter":{"state":null}} */');

  const { endpoint, requests } = await startBackend(() => ({ data: { orders: [] } }));
  const { value } = await startScripts({ tools, endpoint });
  expect(await value('return await tools.Orders({ filter: { state: null } })')).toEqual({ orders: [] });
  expect(requests.map(({ variables }) => variables)).toEqual([{ filter: { state: null } }]);
});
