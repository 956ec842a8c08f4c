import { afterEach, expect, test, vi } from 'vitest';
import { forEachInSlices } from './slices.js';

afterEach(() => vi.restoreAllMocks());

test.each([
  [3, [1, 2, 'other', 3]],
  [0, [1, 2, 3, 'other']],
])('with items of %d ms, added on the way, the order is %j', async (msEach, expected) => {
  const done: unknown[] = [];
  vi.spyOn(performance, 'now').mockImplementation(() => done.length * msEach);
  const other = new Promise((resolve) => setTimeout(() => resolve(done.push('other'))));
  const items = new Set([1]);
  await forEachInSlices(items, (item) => {
    done.push(item);
    if (item < 3) items.add(item + 1);
  });
  await other;
  expect(done).toEqual(expected);
});
