// `minimum` and `maximum` on a custom scalar. tests/languages/cases.yaml has the values that calls take and refuse.
import { toolsFromManifest } from 'graphql-codegen-mcp/manifest';
import { expect, test } from 'vitest';
import * as z from 'zod/v4';
import { geminiFaults, openAiStrictFaults } from '../context/client-rules.js';
import { changesBetween, contractOf } from '../review/contracts.js';
import { generate, generateErrors, OUTPUT, PLUGIN } from '../support/codegen.js';
import { typeCheck } from '../support/type-check.js';

const schema = `
  "An amount in euros." scalar Money
  input Line { amount: Money = "500" }
  type Query { refund(amount: Money, line: Line): Int }`;

function project(rules: object, Money: unknown = 'z.string()', declared = '$amount: Money', config: object = {}) {
  const operations = `"Refunds." query refund(${declared}, $line: Line) { refund(amount: $amount, line: $line) }`;
  const tools = { refund: { variables: { amount: rules, 'line.amount': { maximum: 100 } } } };
  return { schema, operations, config: { scalarSchemas: { Money }, tools, ...config } };
}

test('are shown, and held by the exported schema and by a manifest', async () => {
  const { config, ...input } = project({ minimum: 0.01, maximum: 100 });
  const generates = { [OUTPUT]: { plugins: [PLUGIN] }, 'm.json': { plugins: [PLUGIN], config: { emit: 'manifest' } } };
  const generated = await generate({ ...input, host: { config, generates } });
  const description = 'A decimal number in plain digits, at least 0.01 and at most 100.\nAn amount in euros.';
  const amount = { type: 'string', minimum: 0.01, maximum: 100, description };

  for (const tool of [...generated.tools, ...toolsFromManifest(JSON.parse(generated.project.read('m.json')))]) {
    expect(tool.inputJsonSchema).toMatchObject({ properties: { amount, line: { required: ['amount'] } } });
    expect(z.toJSONSchema(tool.inputSchemaObject)).toMatchObject({ properties: { amount } });
    const takes = (amount: unknown) => tool.inputSchemaObject.safeParse({ amount }).success;
    expect(['100.00', '100.01', '1e1', null].map(takes)).toEqual([true, false, false, false]);
  }
  expect(typeCheck([generated.project.path(OUTPUT)])).toEqual([]);
});

test.each([
  ['gemini', geminiFaults],
  ['openai-strict', openAiStrictFaults],
])('are told in words under %s', async (clientProfile, faultsOf) => {
  const { tool } = await generate(project({ maximum: 7 }, undefined, undefined, { clientProfile }));
  expect(faultsOf(tool('Refund'))).toEqual([]);
  expect(JSON.stringify(tool('Refund').inputJsonSchema)).toContain('at most 7.');
  expect(JSON.stringify(tool('Refund').inputJsonSchema)).not.toContain('"maximum"');
});

test.each(['z.string()', 'z.number()', 'z.json()'])('of %s are compared by diff', (mapping) => {
  const [low, high] = [50, 100].map((maximum) => contractOf(project({ maximum }, mapping))) as [string, string];
  const ranges = (from: string, to: string) => changesBetween(from, to).filter((it) => it.message.includes('range'));
  expect(ranges(high, low)).toMatchObject([{ level: 'breaking', path: expect.stringContaining('amount') }]);
  expect(ranges(low, high)).toMatchObject([{ level: 'review' }]);
});

test.each<[string, ...Parameters<typeof project>]>([
  ['neither a number nor decimal text', { maximum: 1 }, 'z.iso.date()'],
  ['neither a number nor decimal text', { maximum: 1 }, 'z.boolean()'],
  ['out of these bounds', { maximum: 100 }, 'z.string()', '$amount: Money = "100.000000000000000001"'],
  ['out of these bounds', { maximum: 100 }, 'z.string()', '$amount: Money = "1e1"'],
  ['out of these bounds', { minimum: -2 }, 'z.string()', '$amount: Money = "-10"'],
  ['within its bounds', { maximum: 100, value: '101' }],
])('fail generation with "%s"', async (words, ...input) => {
  expect((await generateErrors(project(...input)))[0]?.text).toContain(words);
});

test.each(['"100.000"', '"-0.0"', '"99.9"', '9'])('allow the default %s', async (value) => {
  const { warnings } = await generate(project({ minimum: 0, maximum: 100 }, 'z.json()', `$amount: Money = ${value}`));
  expect(warnings).toEqual([]);
});
