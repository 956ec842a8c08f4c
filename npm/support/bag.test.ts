import { expect, test } from 'vitest';
import { Bag } from './bag.js';

test('each item is taken out by its own function, in any order and only once', () => {
  const bag = new Bag<string>();
  const [a, b, c] = [bag.add('a'), bag.add('b'), bag.add('c')];
  a();
  a();
  expect(bag.items().sort()).toEqual(['b', 'c']);
  c();
  expect(bag.items()).toEqual(['b']);
  b();
  expect(bag.size).toBe(0);
});
