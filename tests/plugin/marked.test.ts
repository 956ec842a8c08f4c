// With `include: marked`, the other operations of an app are neither written nor checked.
import { expect, test } from 'vitest';
import { generate, generateErrors } from '../support/codegen.js';
import { mentioning } from '../support/diagnostics.js';
import { generateWith } from '../support/outputs.js';

const schema = `
  enum Skin { LIGHT, DARK }
  type Order { id: ID!, total: Int }
  type Query { orders: [Order!]!, skin: Skin! }
  type Mutation { clear: Int }
`;

const config = { include: 'marked', skipDocumentsValidation: true };

const marked = `
  query orders @mcpTool(description: "Lists orders") { orders { ...Row } }
  query kept @mcpTool(exclude: true) { orders { id } }
  mutation clear { clear }
  fragment Row on Order { id ...Total }
  fragment Total on Order { total }`;

const others = `
  query appSkin { skin }
  query orders { skin }
  query twice { skin } query twice { orders { id } }
  { skin }
  mutation Orders { clear }
  query broken($x: Nothing @mcpToolVariable(wrong: 1)) { missing(a: $y) ...Unknown ...Loop ...Double }
  query exported($x: Int) { x @client @export(as: "x") orders(x: $x) @populate }
  fragment Loop on Query { ...Loop }
  fragment Double on Query { skin } fragment Double on Nothing { id }`;

test('every output is the same with and without the other operations, whatever their faults', async () => {
  const input = { schema, config: { ...config, tools: { clear: { description: 'Clears orders' } } } };
  const alone = await generateWith('apollo-manifest', { ...input, operations: marked });
  const inApp = await generateWith('apollo-manifest', {
    ...input,
    operations: { 'a.graphql': others, 'b.graphql': marked },
  });

  expect(inApp).toMatchObject({ source: alone.source, output: alone.output, warnings: [] });
  expect(inApp.tools.map(({ name }) => name)).toEqual(['Clear', 'Orders']);
  expect(inApp.exports).toHaveProperty('KeptDocument');
  expect(inApp.source).not.toMatch(/Skin|DARK/);
  expect(JSON.parse(inApp.output).operations).toMatchObject([{ name: 'clear' }, { name: 'kept' }, { name: 'orders' }]);
});

test('with no mark, the module is empty and a warning says so', async () => {
  const { tools, warnings } = await generate({ schema, operations: others, config });
  expect(tools).toEqual([]);
  expect(mentioning(warnings, /no operation is marked/)).toHaveLength(1);
});

test.for<[string, object, RegExp]>([
  ['query a @mcpTol { skin }', {}, /did you mean `@mcpTool`/],
  ['query a { skin @mcpTool }', {}, /cannot stand here/],
  ['query @mcpTool { skin } query a { skin }', {}, /has no name/],
  ['query a @mcpTool(exclude: true) { skn }', {}, /no field `skn`/],
  ['query appSkin { skin }', { appSkn: {} }, /did you mean `appSkin`/],
  ['query a { skin } query a { orders { id } }', { a: {} }, /two operations are named `a`/],
  ['query a @mcpTool { ...Skinn } fragment Skin on Query { skin }', {}, /did you mean `Skin`/],
  [
    'query a @mcpTool { ...F } fragment F on Query { skin } fragment F on Query { a: skin }',
    {},
    /two different fragments/,
  ],
])('a fault in what is marked is an error: %s', async ([operations, tools, message]) => {
  const errors = await generateErrors({ schema, operations, config: { ...config, tools } });
  expect(errors.map(({ text }) => text)).toEqual([expect.stringMatching(message)]);
});
