import { expect, test } from 'vitest';
import { parseKeepingDigits } from './exact-numbers.js';

const BIG = '12345678901234567891';

test('only numbers become text, whatever the strings around them hold', () => {
  const json = String.raw`{"a\\":-${BIG},"b":"\":${BIG},\\","${BIG}":[ 1e400,0.30000000000000004,3.3333333333333333]}`;
  expect(parseKeepingDigits(json)).toEqual({
    'a\\': `-${BIG}`,
    b: `":${BIG},\\`,
    [BIG]: ['1e400', 0.30000000000000004, '3.3333333333333333'],
  });
});

test('nothing is parsed again where no digit would be lost', () => {
  expect(parseKeepingDigits(`{"a":"[${BIG}]","b":0.30000000000000004}`)).toBeUndefined();
});
