// The patterns in a scalar's JSON Schema. A RegExp would not end on `ENDLESS`, and so neither would these tests.
import { build } from 'esbuild';
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { createRuntime, type ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate, generateErrors, OUTPUT } from '../support/codegen.js';
import { compileJsonSchema } from '../support/json-schema.js';
import { generatePython, tryValues } from '../support/python.js';
import { watchStderr } from '../support/stderr.js';
import { typeCheck } from '../support/type-check.js';

const pattern = '^([a-z0-9]+-?)+$';
const slug = { type: 'string', pattern };
const ENDLESS = `${'a'.repeat(100)}!`;

const SCHEMAS: Record<string, unknown>[] = [
  { ...slug, maxLength: 200 },
  { type: ['string', 'integer'], pattern, minimum: 2 },
  { anyOf: [slug, { type: 'array', items: { $ref: '#' } }] },
  { oneOf: [slug, { type: 'string', maxLength: 1 }] },
  { type: 'string', allOf: [{ pattern }, { pattern: '\\d' }] },
  { type: 'array', prefixItems: [{ type: 'integer' }], items: slug, minItems: 1 },
  { type: 'array', contains: slug, maxContains: 1 },
  { type: 'object', properties: { a: { $ref: '#/$defs/slug' } }, required: ['a'], $defs: { slug } },
  { type: 'object', properties: { b: { type: 'integer' } }, additionalProperties: slug },
  { type: 'object', patternProperties: { [pattern]: { type: 'integer' } }, additionalProperties: false },
  { type: 'object', propertyNames: { pattern, maxLength: 101 }, minProperties: 1 },
];

/** With `odd` wherever a pattern may meet it. */
const valuesWith = (odd: string): unknown[] => [
  ...[1, 2, true, [], {}, { b: 1 }, { b: 'x' }, { a: 1 }, [1], [1, 'a'], ['a', 'b']],
  ...[odd, 'a', 'a-1'].flatMap((it) => [it, [it], [[it]], [1, it], { a: it }, { [it]: 1 }, { [it]: it }]),
];

const schema = 'scalar S type Query { echo(s: S): S }';
const project = (S: unknown, settings: object = {}) => ({
  schema,
  operations: '"Echoes." query echo($s: S) { echo(s: $s) }',
  config: { scalarSchemas: { S }, tools: { echo: settings } },
});

test.each(SCHEMAS)('%j gives the verdicts of a validator everywhere, and ends', async (S) => {
  const expected = valuesWith('aa!').map((value) => compileJsonSchema(S)(value));
  const values = valuesWith(ENDLESS);
  const tool = (await generate(project(S))).tool('Echo');
  expect(values.map((s) => tool.inputSchemaObject.safeParse({ s }).success)).toEqual(expected);
  expect(values.map((echo) => tool.outputSchemaObject.safeParse({ echo }).success)).toEqual(expected);

  const { endpoint } = await startBackend(() => ({ data: { echo: null } }));
  const runtime = createRuntime({ endpoint });
  // Where a scalar takes no number, a tool reads a whole number as its digits.
  const isDigits = (s: unknown) => Number.isInteger(s) && !String(S.type).includes('integer');
  const taken = values.map((s, at) => (isDigits(s) ? compileJsonSchema(S)(String(s)) : expected[at]));
  for (const each of [tool, ...toolsFromSchema(schema, { scalarSchemas: { S } })] as ToolDefinition[]) {
    const results = await Promise.all(values.map((s) => runtime.callTool(each, { s }, {})));
    expect(results.map(({ isError }) => !isError)).toEqual(taken);
  }

  const python = await generatePython(project(S));
  const answers = tryValues(
    python,
    values.map((s) => ['variables_model', { s }]),
  );
  expect(answers.map((answer) => answer !== 'refused')).toEqual(expected);
});

test('an answer is checked in linear time too', async () => {
  const { endpoint } = await startBackend(() => ({ data: { echo: ENDLESS } }));
  const { tools } = await generate(project(slug));
  for (const tool of [...tools, ...toolsFromSchema(schema, { scalarSchemas: { S: slug } })]) {
    const stderr = watchStderr().mockClear();
    await createRuntime({ endpoint }).callTool(tool, {}, {});
    expect(stderr).toHaveBeenCalledWith(expect.stringContaining('the mapping of S in scalarSchemas'));
  }
});

test('so is an example, at generation', async () => {
  const errors = await generateErrors(project(slug, { examples: [{ s: 'a-1' }, { s: ENDLESS }] }));
  expect(errors).toMatchObject([{ location: expect.stringContaining('examples.1') }]);
});

test.each<[Record<string, unknown>, string]>([
  [{ type: 'string', pattern: '^(?!a)' }, 'linear time'],
  [{ type: 'array', items: { patternProperties: { '(a)\\1': true } } }, 'linear time'],
  [{ type: 'string', pattern: '\\Aa\\z' }, 'differs between languages'],
  [{ type: 'string', pattern: '[[:alpha:]]' }, 'differs between languages'],
  [{ anyOf: [slug, { $ref: '#/$defs/gone' }] }, 'refers to nothing'],
])('%j is refused before any call', async (S, reason) => {
  expect(await generateErrors(project(S))).toMatchObject([
    { location: expect.stringContaining('scalarSchemas.S'), text: expect.stringContaining(reason) },
  ]);
  expect(() => toolsFromSchema(schema, { scalarSchemas: { S } })).toThrow(reason);
});

test('a module loads the matcher only for a pattern, and a bundle holds it only for a tool that has one', async () => {
  const lookalike = { type: 'object', properties: { pattern: { type: 'string' } }, default: { pattern: '(' } };
  expect((await generate(project(lookalike))).source).not.toContain('/patterns');

  const input = project(slug);
  const generated = await generate({ ...input, operations: `${input.operations} query plain { __typename }` });
  expect(typeCheck([generated.project.path(OUTPUT)])).toEqual([]);
  async function holdsMatcher(tool: string): Promise<boolean | undefined> {
    const stdin = {
      contents: `export { ${tool}ToolDefinition } from './tools.js'`,
      resolveDir: generated.project.directory,
    };
    const { outputFiles } = await build({ stdin, bundle: true, write: false, format: 'esm', platform: 'node' });
    return outputFiles[0]?.text.includes('RE2JS');
  }
  expect([await holdsMatcher('Echo'), await holdsMatcher('Plain')]).toEqual([true, false]);
});
