import { expect, test } from 'vitest';
import { createLedger } from './ledger.js';

test('a full ledger takes new tickets, and none that it may have forgotten', async () => {
  const { take } = createLedger(undefined, 2);
  const now = Date.now();
  const takeAged = (age: number) => take('Wipe', { id: String(age), issuedAt: now - age, digest: '' }, true);
  for (const age of [4, 3, 2]) await takeAged(age);
  for (const age of [4, 5]) await expect(takeAged(age)).rejects.toThrow('has expired');
  await expect(takeAged(3)).rejects.toThrow('arrived twice');
  await expect(takeAged(1)).resolves.toBeTypeOf('function');
});
