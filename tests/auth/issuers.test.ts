// Several issuers, and tokens that a function checks.
import type { AuditRecord } from 'graphql-codegen-mcp/runtime';
import { defineTool, type HandlerOptions, type VerifyOptions } from 'graphql-codegen-mcp/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { failure } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { listen } from '../support/listen.js';
import { startIssuer } from './issuer.js';
import { challengeOf, connect, controlClock, post, startServer, watchLog } from './support.js';

const aud = 'https://mcp.example/mcp';
const whoAmI = defineTool({
  name: 'WhoAmI',
  description: 'Gives the caller',
  scopes: ['me'],
  handler: (_, { caller }) => ({ sub: caller.claims?.sub, scopes: caller.scopes, clientId: caller.clientId }),
});

async function setUp(options: Partial<Pick<HandlerOptions, 'auth' | 'upstreamAuth' | 'tools'>>) {
  const { endpoint } = await startBackend(() => ({ data: { searchPerson: { elems: [] } } }));
  const records: AuditRecord[] = [];
  const audit = (record: AuditRecord) => void records.push(record);
  const url = await startServer({ tools: [whoAmI, ...allMcpTools], endpoint, audit, ...options });
  const call = async (token: string, name = 'WhoAmI') => (await connect(url, token)).callTool({ name, arguments: {} });
  return { url, records, call, metadata: () => fetch(new URL('/.well-known/oauth-protected-resource', url)) };
}

describe('several issuers', () => {
  async function setUpThree(upstream?: (issuer: string) => HandlerOptions['upstreamAuth']) {
    const [staff, partners] = await Promise.all([startIssuer(), startIssuer()]);
    const verify = vi.fn((key: string) => key === 'key-1' && { sub: 'vera', scope: 'me' });
    const issuers = [
      { issuer: staff.issuer, audience: aud },
      { issuer: partners.issuer, audience: 'guid', scopePrefix: 'api://guid/' },
      { verify },
    ];
    return { staff, partners, verify, ...(await setUp({ auth: { issuers }, upstreamAuth: upstream?.(staff.issuer) })) };
  }

  test('each let their own callers in, whom the audit record tells apart', async () => {
    const { staff, partners, call, records, metadata } = await setUpThree();
    for (const token of [
      await staff.sign({ aud, scope: 'me' }),
      await partners.sign({ aud: 'guid', scp: 'me' }),
      'key-1',
    ]) {
      expect(await call(token)).toMatchObject({ structuredContent: { sub: 'vera' } });
    }
    expect(records.map(({ issuer }) => issuer)).toEqual([staff.issuer, partners.issuer, undefined]);
    expect(await (await metadata()).json()).toMatchObject({ authorization_servers: [staff.issuer, partners.issuer] });
  });

  test('share no keys, audience or prefix, and a refused JWT does not reach `verify`', async () => {
    const { staff, partners, verify, url } = await setUpThree();
    expect((await post(url, await partners.sign({ iss: staff.issuer, aud, scope: 'me' }))).status).toBe(401);
    expect((await post(url, await partners.sign({ aud, scope: 'me' }))).status).toBe(401);
    expect(verify).not.toHaveBeenCalled();
    const call = { method: 'tools/call', params: { name: 'WhoAmI' } };
    expect(challengeOf(await post(url, await staff.sign({ aud }), call)).scope).toBe('me');
    expect(challengeOf(await post(url, await partners.sign({ aud: 'guid', scp: '' }), call)).scope).toBe(
      'api://guid/me',
    );
  });

  test("do not see each other's tokens in an exchange", async () => {
    const client = { type: 'token-exchange', clientId: 'a', clientSecret: 'b' } as const;
    const { staff, partners, call } = await setUpThree((issuer) => ({ ...client, issuer }));
    for (const token of [await partners.sign({ aud: 'guid', scp: 'me' }), 'key-1']) {
      expect(await call(token, 'SearchPerson')).toMatchObject(failure(`signed in at ${staff.issuer}`));
    }
    expect(staff.tokenRequests).toEqual([]);
    expect(await call(await staff.sign({ aud }), 'SearchPerson')).toMatchObject({ structuredContent: {} });
  });

  test("do not let one issuer's user pass for another's in a bound variable", async () => {
    const [sub, iss] = ['sub', 'iss'].map((claim) => ({ from: { claim } }));
    const { tools } = await generate({
      schema: 'type Query { notes(owner: String, realm: String): Int }',
      operations: `query mine($sub: String) { notes(owner: $sub) }
        query exact($sub: String, $iss: String) { notes(owner: $sub, realm: $iss) }`,
      config: { tools: { mine: { variables: { sub } }, exact: { variables: { sub, iss } } } },
    });
    const [staff, partners, alias] = await Promise.all([startIssuer(), startIssuer(), startIssuer()]);
    const issuers = [staff, partners, alias].map((it) => ({
      issuer: it.issuer,
      audience: aud,
      sharesUsers: it === alias,
    }));
    const key = crypto.randomUUID();
    const { call } = await setUp({ tools, auth: { issuers, apiKeys: [{ key, sub: 'vera' }] } });
    const [answered, partner] = [{ structuredContent: {} }, await partners.sign({ aud })];

    expect(await call(partner, 'Mine')).toMatchObject(failure('Nothing was sent.*bind `iss`'));
    expect(await call(partner, 'Exact')).toMatchObject(answered);
    for (const token of [await staff.sign({ aud }), await alias.sign({ aud }), key])
      expect(await call(token, 'Mine')).toMatchObject(answered);
  });

  test('refuse a token from any other', async () => {
    const [one, two, other] = await Promise.all([startIssuer(), startIssuer(), startIssuer()]);
    const { url } = await setUp({ auth: { issuers: [one, two].map(({ issuer }) => ({ issuer, audience: aud })) } });
    for (const token of [await other.sign({ aud }), 'opaque']) {
      expect(challengeOf(await post(url, token)).error_description).toContain('iss claim');
    }
  });
});

describe('`verify`', () => {
  test('gives the caller, and is asked each time. With no issuer there is no metadata', async () => {
    const keys = new Map([['key-1', { sub: 'robot', scope: 'me', client_id: 'ci', roles: ['ops'] }]]);
    const { url, call, metadata } = await setUp({ auth: { verify: (key) => keys.get(key), roleClaims: ['roles'] } });
    expect((await call('key-1')).structuredContent).toEqual({
      sub: 'robot',
      scopes: ['me', 'role:ops'],
      clientId: 'ci',
    });
    keys.clear();
    expect(challengeOf(await post(url, 'key-1'))).toEqual({
      error: 'invalid_token',
      error_description: 'The token is not accepted',
    });
    expect([challengeOf(await post(url)), (await metadata()).status]).toEqual([{ realm: 'mcp' }, 404]);
  });

  const good = { active: true, aud };
  test.each<[string, VerifyOptions['verify'], number]>([
    ['an active token', () => good, 200],
    ['an inactive one', () => ({ ...good, active: false, sub: 'vera' }), 401],
    ['an expired one', () => ({ ...good, exp: 1 }), 401],
    ['one for later', () => ({ ...good, nbf: Date.now() }), 401],
    ["another server's", () => ({ ...good, aud: 'other' }), 401],
    ["another issuer's", () => ({ ...good, iss: 'other' }), 401],
    ['a bound one', () => ({ ...good, cnf: {} }), 401],
    ['an error object', () => ({ error: 'invalid_client', aud }), 503],
    ['an exception', (token) => Promise.reject(new Error(`No table for ${token}`)), 503],
    ['a stall', () => new Promise(() => {}), 503],
  ])('answers for %s', async (_, verify, status) => {
    const logged = watchLog();
    const { url } = await setUp({ auth: { verify, issuer: 'http://127.0.0.1:1', audience: aud, timeoutMs: 50 } });
    const response = await post(url, 'opaque-secret');
    expect(response.status).toBe(status);
    expect((await response.text()) + logged()).not.toContain('opaque-secret');
  });
});

test("a token's signature is checked once, until it expires", async () => {
  const wait = controlClock();
  const { issuer, sign } = await startIssuer();
  const { url } = await setUp({ auth: { issuer, audience: aud } });
  await post(url, await sign({ aud }));
  const token = await sign({ aud, exp: Math.floor(Date.now() / 1000) + 60 });
  const checks = vi.spyOn(crypto.subtle, 'verify');
  onTestFinished(() => checks.mockRestore());
  for (let count = 0; count < 3; count++) expect((await post(url, token)).status).toBe(200);
  expect(checks).toHaveBeenCalledOnce();
  wait(66);
  expect((await post(url, token)).status).toBe(401);
});

test('keys that never end are cut off', async () => {
  const { issuer, sign } = await startIssuer();
  const jwksUri = await listen((_, response) => void response.write(' '.repeat(300_000)));
  const { url } = await setUp({ auth: { issuer, audience: aud, jwksUri } });
  const response = await post(url, await sign({ aud }));
  expect([response.status, await response.text()]).toEqual([503, expect.stringContaining('over the limit')]);
});
