import { inspect } from 'node:util';
import { createHandler, defineTool, type HandlerOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { startIssuer } from './issuer.js';
import { challengeOf, connect, post, startServer } from './support.js';

const [key, other] = [crypto.randomUUID(), crypto.randomUUID()];
const ci = { key, sub: 'ci', scopes: ['write', 'role:admin'], claims: { tenant: 7 } };
const apiKeys = [{ key: other, sub: 'guest' }, ci];
const whoAmI = defineTool({
  name: 'WhoAmI',
  description: 'Gives the caller',
  scopes: ['read', 'role:admin'],
  handler: (_, { caller: { claims } }) => ({ sub: claims?.sub, tenant: claims?.tenant ?? null }),
});
// The tool sends nothing.
const api = { tools: [whoAmI], endpoint: 'http://127.0.0.1:1/graphql', audit() {} };
const call = async (url: string, token: string) =>
  (await (await connect(url, token)).callTool({ name: 'WhoAmI', arguments: {} })).structuredContent;
const scopeHierarchy = { write: ['read'] };

test('each key has its own subject, scopes and claims, and nothing like a key gets in', async () => {
  const url = await startServer({ ...api, auth: { apiKeys, scopeHierarchy } });
  expect(await call(url, key)).toEqual({ sub: 'ci', tenant: 7 });
  expect((await (await connect(url, other)).listTools()).tools).toEqual([]);
  expect((await post(url, other, { method: 'tools/call', params: { name: 'WhoAmI' } })).status).toBe(403);
  for (const token of [undefined, key.slice(0, -1), `${key}0`, `${key.slice(0, -1)}x`, key.toUpperCase()]) {
    const response = await post(url, token);
    expect([response.status, challengeOf(response).resource_metadata]).toEqual([401, undefined]);
  }
});

test.for(['issuer', 'issuers'])('keys stand beside `%s`, whose clients still cannot ask for a role', async (form) => {
  const { issuer, sign } = await startIssuer();
  const entry = { issuer, audience: 'mcp', roleClaims: ['roles'] };
  const auth = { ...(form === 'issuer' ? entry : { issuers: [entry] }), apiKeys, scopeHierarchy };
  const url = await startServer({ ...api, auth });
  expect(await call(url, key)).toEqual({ sub: 'ci', tenant: 7 });
  expect(await call(url, await sign({ aud: 'mcp', scope: 'read', roles: ['admin'] }))).toMatchObject({ sub: 'vera' });
  const asked = await connect(url, await sign({ aud: 'mcp', scope: 'read role:admin' }));
  expect((await asked.listTools()).tools).toEqual([]);
  expect(challengeOf(await post(url, 'wrong')).resource_metadata).toBeDefined();
});

test('a key that works at a tool set works at no other path', async () => {
  const auth = { apiKeys: [{ key: other, sub: 'agent', toolSets: ['support'] }, ci] };
  const url = await startServer({ ...api, auth, toolSets: { support: ['*'], money: ['*'] } });
  const statuses = (token: string) =>
    Promise.all(['', '/support', '/money'].map(async (path) => (await post(url + path, token)).status));
  expect(await statuses(other)).toEqual([401, 200, 401]);
  expect(await statuses(key)).toEqual([200, 401, 401]);
  expect(await (await post(`${url}/support`, key)).text()).toContain('toolSets: [support]');
});

test.for<[string, object]>([
  ['`auth.apiKeys[0].toolSets` has "support"', { apiKeys: [{ ...ci, toolSets: ['support'] }] }],
  ['auth.apiKeys[0].key must be 32 or more', { apiKeys: [{ ...ci, key: key.slice(0, 31) }] }],
  ['no space or line break', { apiKeys: [{ ...ci, key: `${key}\n` }] }],
  ['auth.apiKeys[0].sub must', { apiKeys: [{ key }] }],
  ['The nearest is `scopes`', { apiKeys: [{ key, sub: 'ci', scope: 'read' }] }],
  ['must have no `iss`', { apiKeys: [{ ...ci, claims: { iss: 'https://id.example' } }] }],
  ['no `key` twice', { apiKeys: [ci, { key, sub: 'guest' }] }],
  ['must list one or more', { apiKeys: [] }],
  ['auth.apiKeys[0] must be an object', { apiKeys: [key] }],
  ['auth.apiKeys cannot stand beside `verify`', { apiKeys, verify() {} }],
  ['`audience` needs `issuer`', { apiKeys, audience: 'mcp' }],
  ['auth.issuer must', { apiKeys, issuer: undefined, audience: 'mcp' }],
  ['Put it beside `issuers`', { issuers: [{ issuer: 'https://id.example', audience: 'mcp', apiKeys }] }],
])('start-up stops with "%s", and shows no key', async ([message, auth]) => {
  const error = await (async () => createHandler({ ...api, auth } as HandlerOptions))().catch((error) => error);
  expect(error.message).toContain(message);
  expect(inspect(error)).not.toContain(key.slice(0, 31));
});
