import { expect, test } from 'vitest';
import { outputsOf } from './config.js';

test('a key that YAML leaves empty has no outputs, or no settings', () => {
  expect(outputsOf({ generates: null })).toEqual([]);
  expect(outputsOf({ generates: { 'a.ts': null } })).toEqual([['a.ts', {}]]);
});
