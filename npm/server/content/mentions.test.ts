import { expect, test } from 'vitest';
import { findMentions } from './mentions.js';

const found = (text: string, served = ['Order']) =>
  findMentions({ path: 'a.md', file: 'a.md', bytes: Buffer.from(text) }, served).map(
    ({ tool, line }) => `${tool}:${line}`,
  );

test.each([
  ['Use the `Refund` tool.', 'Refund:1'],
  ['\uFEFFFirst.\r\n\r\nThen the **`Refund`**\r\ntool.', 'Refund:3'],
  ['The `Order`, `Refund`\nand `Motto` tools', 'Order:1 Refund:1 Motto:2'],
  ['Tools: `Order` or `Refund`', 'Order:1 Refund:1'],
  ['Call `Order(id: {{id}})`, then call `Refund`.', 'Order:1 Refund:1'],
  ['Call the `Refund` tool', 'Refund:1'],
  [
    '\n1. GetUser(email={{email}}) → get userId\n2. GetOrders(userId, first=10)\n- Motto()',
    'GetUser:2 GetOrders:3 Motto:4',
  ],
  ['```js\ncall `Inner`\n```\ncall `Refund`', 'Refund:4'],
])('%j names %s', (text, names) => {
  expect(found(text).join(' ')).toBe(names);
});

test.each([
  'Refund the Order with a tool, and call Support.',
  'An `Order` has the status `Shipped`, in `OrderStatus`.',
  'Use the `jq` tool, the `pg_dump` tool, the `docker-compose` tool or the `AWS` tool.',
  'Use the `Read` tool and the `Bash` tool.',
  'Call `fetchAll()`, call `Number(text)`, call `Promise.all` or call `GET /orders`.',
  'Recall `Emma`. See the `Emma` toolbar.',
  '- Item(s) shipped\n- print(end="")\n- SUM(A1:A9)',
  '## Tools\n\n`Money` is in cents.',
  '````md\n```\n- Gone(a=1)\n```\ncall `Gone`\n````',
  '1. ~~~\n   call `Gone`\n   ~~~',
  '```\nnever closed: call `Gone`',
])('%j names no tool', (text) => {
  expect(found(text)).toEqual([]);
});

test("a name counts if it is spelt as the server's are, or as they are by default", () => {
  const text = 'The `get_refund` tool, the `shop_Refund` tool, the `Refund` tool and the `Read` tool';
  expect(found(text, ['get_order'])).toEqual(['get_refund:1', 'Refund:1']);
  expect(found(text, ['shop_Order', 'Read'])).toEqual(['shop_Refund:1', 'Refund:1', 'Read:1']);
});
