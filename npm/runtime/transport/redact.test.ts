import { expect, test } from 'vitest';
import { createRedact } from './redact.js';

const redactWith = (headers: Record<string, string>, query = '') =>
  createRedact({ endpoint: new URL(`http://127.0.0.1/graphql${query}`), headers, caller: {} });

test.for<[string, Record<string, string>, string]>([
  ['a token without its scheme', { authorization: 'Bearer k3y-0f-vera' }, 'k3y-0f-vera'],
  ['a decoded password', { authorization: `Basic ${btoa('vera:pa55-w0rd')}` }, 'pa55-w0rd'],
  ["one cookie's value", { cookie: 'lang=en; session=0123456789abcdef' }, '0123456789abcdef'],
  ['a key as a URL spells it', { 'x-api-key': 'k3y/0f+vera' }, 'k3y%2F0f%2Bvera'],
  ['a key as JSON spells it', { 'x-api-key': 'k3y"0f"vera' }, 'k3y\\"0f\\"vera'],
])('%s is taken out', ([, headers, echoed]) => {
  expect(redactWith(headers)(`Got ${echoed}.`)).toBe('Got [redacted].');
});

test('a secret that starts with another goes whole', () => {
  const redact = redactWith({ 'x-api-key': 'k3y-0f-vera' }, '?token=k3y-0f-vera-and-boris');
  expect(redact('k3y-0f-vera-and-boris')).toBe('[redacted]');
});

test('keys, items and numbers of JSON are searched, in a copy', () => {
  const json = { '40817810': [40817810, 7, null] };
  expect(redactWith({ 'x-api-key': '40817810' })(json)).toEqual({ '[redacted]': ['[redacted]', 7, null] });
  expect(json).toEqual({ '40817810': [40817810, 7, null] });
});
