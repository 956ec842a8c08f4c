import { describe, expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate, generateErrors } from '../support/codegen.js';
import { internalsOf } from '../support/internals.js';
import type { JsonSchema } from '../support/json-schema.js';
import { connect, SDKS } from '../support/mcp.js';
import { bytesOf } from './client-rules.js';

const columns = (prefix: string, count: number, type: string) =>
  Array.from({ length: count }, (_, index) => `"${'About this. '.repeat(20)}" ${prefix}${index}: ${type}`).join('\n');

const project = {
  schema: `
    input Comparison { ${columns('operator', 10, 'Int')} }
    input Address { ${columns('line', 200, 'Comparison')} }
    input Where { and: [Where!] ${columns('column', 20, 'Comparison')} address: Address }
    input Owner { ${columns('a', 30, 'String')} zip: String! }
    type Row { "Its key" id: ID! }
    type Query { "Finds rows" rows("Which rows" where: Where, owner: Owner!, first: Int): [Row!]! }`,
  operations: `query rows($where: Where, $owner: Owner!, $first: Int) {
    rows(where: $where, owner: $owner, first: $first) { id }
  }`,
};

const rowsTool = async (config: Record<string, unknown> = {}) => (await generate({ ...project, config })).tool('Rows');
const shown = async (inputSchemaBudget: number) =>
  (await rowsTool({ inputSchemaBudget })).inputJsonSchema as JsonSchema;
const keysOf = (schema?: JsonSchema) => Object.keys(schema?.properties ?? {});

test('the default budget is 4,600 bytes, and most of it is used', async () => {
  const tool = await rowsTool();
  expect(internalsOf(tool).isInputCut).toBe(true);
  expect(bytesOf(tool.inputJsonSchema)).toBeLessThanOrEqual(4600);
  expect(bytesOf(tool.inputJsonSchema)).toBeGreaterThan(3900);
});

test('`false` turns it off', async () => {
  const [whole, cut] = [await rowsTool({ inputSchemaBudget: false }), await rowsTool()];
  expect(internalsOf(whole).isInputCut).toBe(false);
  expect(bytesOf(whole.inputJsonSchema)).toBeGreaterThan(50_000);
  expect(cut.wholeInputJsonSchema).toEqual(whole.inputJsonSchema);
});

test('what is required is kept before what is optional, and the rest names its type', async () => {
  const { properties, required } = await shown(900);
  expect(required).toEqual(['owner']);
  expect(properties?.owner).toMatchObject({ required: ['zip'], description: 'Owner, with more fields not shown' });
  expect(keysOf(properties?.owner)[0]).toBe('zip');
  expect(properties?.where?.anyOf).toContainEqual({ type: 'object', description: 'Where, not shown' });
});

test('shallow types are kept before deep ones, and names before long descriptions', async () => {
  const schema = await shown(6600);
  expect(keysOf(schema.properties?.owner)).toHaveLength(31);
  expect(keysOf(schema.$defs?.Where)).toHaveLength(22);
  expect(keysOf(schema.$defs?.Address).length).toBeLessThan(200);
  expect(schema.properties?.where?.description).toBe('Which rows');
  expect(JSON.stringify(schema)).not.toContain('About this');
});

test.each([100, 1024.5, true, 'big'])('a budget of %s is an error', async (inputSchemaBudget) => {
  const errors = await generateErrors({ ...project, config: { inputSchemaBudget } });
  expect(JSON.stringify(errors)).toMatch(/inputSchemaBudget.*512/);
});

describe.each(SDKS)('on %s', (sdk) => {
  test('the cut schema is listed, and what it leaves out is still checked', async () => {
    const tool = await rowsTool({ inputSchemaBudget: 900 });
    const { endpoint, requests } = await startBackend(() => ({ data: { rows: [] } }));
    const { listed, call } = await connect(sdk, [tool], { endpoint });
    expect(listed[0]?.inputSchema).toEqual(tool.inputJsonSchema);

    const args = (operator0: unknown) => ({ owner: { zip: '1' }, where: { address: { line199: { operator0 } } } });
    expect((await call('Rows', args('one'))).content[0]?.text).toMatch(/expected integer, received string/);
    expect((await call('Rows', args(1))).structuredContent).toEqual({ rows: [] });
    expect(requests.map(({ variables }) => variables)).toEqual([args(1)]);
  });
});

test('output schemas carry descriptions only with `describeOutput`', async () => {
  expect(JSON.stringify((await rowsTool()).outputJsonSchema)).not.toContain('description');
  expect(JSON.stringify((await rowsTool({ describeOutput: true })).outputJsonSchema)).toContain('"Its key"');
});
