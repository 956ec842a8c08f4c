import { expect, test } from 'vitest';
import { type Caller, callerKey, claimAt } from './caller.js';

test('no two callers share a key', () => {
  const callers: Caller[] = [
    {},
    { claims: { iss: 'a', sub: 'vera' } },
    { claims: { iss: 'b', sub: 'vera' } },
    { claims: { sub: 'vera' } },
    { claims: { iss: 'a' }, clientId: 'vera' },
    { claims: { iss: 'a' }, token: 'vera', clientId: 'app' },
    { claims: { iss: 'a' }, token: 'other', clientId: 'app' },
    { claims: { iss: 'a', sub: '' }, token: 'one' },
    { claims: { iss: 'a', sub: '' }, token: 'two' },
  ];
  expect(new Set(callers.map(callerKey)).size).toBe(callers.length);
});

test('a key outlasts a renewed token, and ignores headers', () => {
  const claims = { iss: 'a', sub: 'vera' };
  expect(callerKey({ claims, token: 'old' })).toBe(callerKey({ claims: { ...claims, exp: 1 }, token: 'new' }));
  expect(callerKey({ headers: new Headers({ a: 'b' }) })).toBe(callerKey({}));
});

test('a path finds a claim under a name with dots', () => {
  const claims = { resource_access: { 'mcp.example': { roles: ['a'] } } };
  expect(claimAt(claims, 'resource_access.mcp.example.roles')).toEqual(['a']);
  expect(claimAt(claims, 'resource_access.constructor')).toBeUndefined();
});
