import { expect, test } from 'vitest';
import { InFlight } from './in-flight.js';

test('each item is taken out by its own function, in any order and only once', () => {
  const calls = new InFlight<string>();
  const [a, b, c] = [calls.add('a'), calls.add('b'), calls.add('c')];
  a();
  a();
  expect(calls.items().sort()).toEqual(['b', 'c']);
  c();
  expect(calls.items()).toEqual(['b']);
  b();
  expect(calls.size).toBe(0);
});
