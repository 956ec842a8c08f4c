import { expect, test } from 'vitest';
import { explanationIn, withoutInternals } from './internals.js';

test.for([
  ['.NET', 'Boom\n   at Shop.Orders.Place(Int32 id)'],
  ['PHP', 'Boom\n#0 /var/www/Orders.php(12): place()'],
  ['Go', 'Boom\ngoroutine 17 [running]:'],
  ['Node', 'Boom at file:///srv/app.mjs:3'],
] as const)('a stack trace of %s is cut off', ([, message]) => {
  expect(withoutInternals(message)).toBe('Boom');
});

test('a cause that follows an excerpt of the source stays, without it', () => {
  const cause = 'Unique constraint failed on the fields: (`email`)';
  const excerpt = '/srv/app/users.ts:12:5\n\n  11 const secret = 1;\n→ 12 await prisma.user.create(';
  expect(withoutInternals(`\nInvalid \`prisma.user.create()\` invocation in\n${excerpt}\n${cause}`)).toBe(cause);
});

test('an internal key goes in any spelling, with what it leaves empty', () => {
  const details = { field: 'name', causes: [{ Stack_Trace: 'x', 'sql-state': '23505' }], hint: null };
  expect(explanationIn(details)).toEqual({ field: 'name' });
  expect(explanationIn({ debugMessage: 'x' })).toBeUndefined();
});

test('zero and false explain', () => {
  expect(explanationIn({ left: 0, isRetryable: false })).toEqual({ left: 0, isRetryable: false });
});
