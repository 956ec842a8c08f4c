import { expect, test } from 'vitest';
import { createLedger } from './ledger.js';

test('a full ledger takes new tickets, and none that it may have forgotten', async () => {
  const take = createLedger(undefined, 2);
  const now = Date.now();
  const kinds: string[] = [];
  for (const age of [4, 3, 2, 4, 5, 3, 1])
    kinds.push((await take({ id: String(age), issuedAt: now - age }, true)).kind);
  expect(kinds).toEqual(['taken', 'taken', 'taken', 'forgotten', 'forgotten', 'used', 'taken']);
});
