import { afterEach, expect, test, vi } from 'vitest';
import { parseEnvHeaders, parseLiteralHeaders, readHeaders } from './headers.js';

afterEach(() => vi.unstubAllEnvs());

test('a header is split at its first colon', () => {
  expect(parseLiteralHeaders('--header', ['Referer:  http://shop.test '])).toEqual([['Referer', 'http://shop.test']]);
});

test.for(['Bearer s3cret', ': s3cret', 'Bearer s3cret: x'])('the mistyped header %j is not quoted', (text) => {
  expect(() => parseLiteralHeaders('--header', [text])).toThrow(
    new Error("--header takes a name and a value, such as 'X-Tenant: north'."),
  );
});

test.for(['Authorization=$TOKEN', 'Authorization=Bearer s3cret', 'Authorization'])('%j names no variable', (text) => {
  expect(() => parseEnvHeaders('--header-env', [text])).toThrow(/^--header-env takes a header's name and a variable's/);
});

test('a variable that is blank is an error', () => {
  vi.stubEnv('API_AUTH', ' ');
  expect(() => readHeaders('--header', [], ['Authorization=API_AUTH'])).toThrow('"Authorization" is unset or empty');
});

test('a header is given once, in any case and by either flag', () => {
  vi.stubEnv('TENANT', 'south');
  expect(() => readHeaders('--header', ['X-Tenant: north'], ['x-tenant=TENANT'])).toThrow('"x-tenant" is given twice');
});
