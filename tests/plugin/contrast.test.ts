// Tools with the same root field say what sets them apart.
import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';

const schema = `
  enum State { OPEN PAID }
  input Where { state: State, tag: String }
  type Line { sku: String, price: Int }
  type Order { id: ID, iban: String, lines(state: State): [Line] }
  type Pages { add(title: String): Int, drop(id: ID): Int }
  type Query { "The orders." orders(where: Where, first: Int, apiKey: String): [Order] }
  type Mutation { "Edits an order." edit(note: String, state: State): Order, pages: Pages }`;

test.each([
  [
    'query a { orders(where: { state: OPEN }, first: 5) { id } } query b { orders(where: { tag: "gift" }) { id } }',
    ['With where.state: OPEN.', 'With where.tag: "gift".'],
  ],
  [
    'query a { orders(apiKey: "sesame") { id } } query b { orders(where: { tag: "ann@example.com" }) { id } }',
    ['With a fixed apiKey.', 'With a fixed where.tag.'],
  ],
  [
    'query a { orders { lines { sku } } } query b { orders { lines { price } } } query c { orders { id iban @private } }',
    ['Includes lines.sku.', 'Includes lines.price.', 'Includes id.'],
  ],
  [
    'query a { orders { lines(state: PAID) { sku } } } query b { orders { lines { sku } } }',
    ['Includes lines(state: PAID).', 'Includes lines.'],
  ],
  ['query a { orders(first: 1) { id } } query b { orders(first: 9) { id } }', ['With first: 1.', 'With first: 9.']],
  [
    'query a($x: String) { orders(where: { tag: $x }) { id } } query b($x: String) { orders(apiKey: $x) { id } }',
    ['Sets where.tag.', 'Sets apiKey.'],
  ],
  [
    'mutation a($note: String) { edit(note: $note) { id } } mutation b($to: State) { edit(state: $to) { iban } }',
    ['Takes note.', 'Takes to.'],
  ],
  [
    'mutation a($t: String) { pages { add(title: $t) } } mutation b($id: ID) { pages { drop(id: $id) } }',
    ['Includes add.', 'Includes drop.'],
  ],
])('%s', async (operations, lines) => {
  const { tools, log } = await generate({ schema, operations });
  expect(tools.map(({ config }) => config.description?.split('\n')[1])).toEqual(lines);
  expect(log).not.toContain('same description');
});

test("the team's description stays, and is no reason to change another", async () => {
  const operations =
    '# Paid ones.\nquery a { orders(where: { state: PAID }) { id } } query b { orders(first: 1) { id } }';
  const { tools } = await generate({ schema, operations });
  expect(tools.map(({ config }) => config.description)).toEqual([
    'Paid ones.',
    'The orders.\nReturns orders: a list of Order (id).',
  ]);
});

test('tools that do not differ get a warning', async () => {
  const { log } = await generate({ schema, operations: 'query a { orders { id } } query b { orders { id } }' });
  expect(log).toContain('same description: `A`, `B`');
});
