import { describe, expect, test } from 'vitest';
import { createHandler } from './index.js';

describe('a request that a proxy passed on', () => {
  const options = { tools: [], endpoint: 'http://127.0.0.1/graphql' };
  const list = (headers: object, more: object = {}) =>
    createHandler({ ...options, ...more })(
      new Request('http://localhost/mcp', {
        method: 'POST',
        headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
      }),
    );
  const fromAfar = { 'x-forwarded-for': '203.0.113.7' };

  test.each([
    ['x-forwarded-for', '203.0.113.7'],
    ['x-forwarded-for', '127.0.0.1, 10.0.0.7, ::1'],
    ['x-forwarded-for', '::ffff:203.0.113.7'],
    ['x-forwarded-host', 'localhost.mcp.example:443'],
    ['x-forwarded-host', '127.0.0.1.mcp.example'],
    ['x-real-ip', '2001:db8::1'],
    ['cf-connecting-ip', '203.0.113.7'],
    ['forwarded', 'for=127.0.0.1;Host="mcp.example"'],
    ['forwarded', 'for="127.0.0.1, for="[2001:db8::1]:4711"'],
    ['forwarded', 'for=unknown'],
  ])('with %s: %s is refused, with the cause and the remedy', async (name, value) => {
    const response = await list({ [name]: value });
    expect(response.status).toBe(403);
    expect(await response.text()).toMatch(new RegExp(`${name}.*no \`auth\`.*allowUnauthenticated`));
  });

  test.each([
    { 'x-forwarded-for': '::1', 'x-forwarded-host': 'localhost:3000', 'x-forwarded-proto': 'http' },
    { 'x-forwarded-for': '::ffff:127.0.0.1, 127.0.0.2:4711', 'x-forwarded-host': 'App.localhost', 'x-real-ip': '' },
    { forwarded: 'for="[::1]:4711";host="127.0.0.1:3000";proto=http;by=_proxy' },
  ])('on loopback is served: %j', async (headers) => {
    expect((await list(headers)).status).toBe(200);
  });

  test('is served once something guards it, which `allowedHosts` does not say', async () => {
    expect((await list(fromAfar, { allowedHosts: 'any' })).status).toBe(403);
    expect((await list(fromAfar, { allowUnauthenticated: true })).status).toBe(200);
    const auth = { verify: () => ({ sub: 'ann' }) };
    expect((await list({ ...fromAfar, authorization: 'Bearer key' }, { auth })).status).toBe(200);
  });
});
