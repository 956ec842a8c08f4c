// Tokens that stop working before they expire: the server's at the API, and the user's at the provider.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { AuditRecord } from 'graphql-codegen-mcp/runtime';
import type { UpstreamAuthOptions } from 'graphql-codegen-mcp/server';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connect as connectClient, failure } from '../server/clients.js';
import { listen } from '../support/listen.js';
import { type Granted, startIssuer } from './issuer.js';
import { ANY_ANSWER, generateNotes, type Notes } from './notes.js';
import { challengeOf, connect, controlClock, post, startServer, watchLog } from './support.js';

let notes: Notes;
beforeAll(async () => {
  notes = await generateNotes();
});

const account = { clientId: 'a', clientSecret: 'b' };
const SERVICE = { type: 'client-credentials', ...account } as const;
const EXCHANGE = { type: 'token-exchange', ...account } as const;
const MOTD = { name: 'Motd', arguments: {} };
const CALL = { method: 'tools/call', params: MOTD };
const claims = { aud: 'mcp', scope: 'notes:write notes:delete' };

async function setUp(upstreamAuth: UpstreamAuthOptions, [status, body]: [number, object] = [401, {}], confirm = false) {
  /** What the API refuses, and the provider's error for each user's token that it refuses. */
  const [revoked, ended] = [new Set<string>(), new Map<string, Granted>()];
  const provider = await startIssuer(({ subject_token = '' }, count) => {
    const error = ended.get(subject_token);
    return typeof error === 'string' ? { error } : (error ?? `t${count}`);
  });
  const seen: string[] = [];
  const endpoint = await listen(({ headers }, response) => {
    const token = headers.authorization?.slice('Bearer '.length) ?? '';
    seen.push(token);
    response.writeHead(revoked.has(token) ? status : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(revoked.has(token) ? body : ANY_ANSWER));
  });
  const records: AuditRecord[] = [];
  const audit = (record: AuditRecord) => void records.push(record);
  const auth = { issuer: provider.issuer, audience: 'mcp' };
  const url = await startServer({
    tools: notes.tools,
    endpoint,
    mutations: 'allow',
    retries: 0,
    auth,
    upstreamAuth,
    audit,
    confirm,
  });
  const token = await provider.sign(claims);
  return { ...provider, url, token, client: await connect(url, token), revoked, ended, seen, records };
}

describe('when the API refuses a token', () => {
  test.each<[UpstreamAuthOptions, [number, object]]>([
    [SERVICE, [401, {}]],
    [EXCHANGE, [401, {}]],
    [SERVICE, [200, { errors: [{ message: 'No', extensions: { code: 'UNAUTHENTICATED' } }] }]],
  ])('queries are sent once more, with one new token: %j %j', async (upstreamAuth, refusal) => {
    const { client, revoked, seen, tokenRequests } = await setUp(upstreamAuth, refusal);
    await client.callTool(MOTD);
    revoked.add('t1');
    const results = await Promise.all([1, 2, 3].map(() => client.callTool(MOTD)));
    expect(results).toMatchObject(Array(3).fill({ structuredContent: { motd: 'Hello' } }));
    expect([seen.filter((token) => token === 't2').length, tokenRequests.length]).toEqual([3, 2]);
  });

  test('a rate limit under the code of a refusal costs no token', async () => {
    const errors = [{ message: 'Rate limit exceeded', extensions: { code: 'UNAUTHENTICATED' } }];
    const { client, revoked, seen } = await setUp(SERVICE, [403, { errors }]);
    revoked.add('t1');
    expect(await client.callTool(MOTD)).toMatchObject(failure('Try again later'));
    expect(seen).toEqual(['t1']);
  });

  test('a mutation is not, and the next call has a new token', async () => {
    const { client, revoked, seen } = await setUp(SERVICE);
    revoked.add('t1');
    expect(await client.callTool({ name: 'Clear' })).toMatchObject(failure('call again'));
    expect(seen).toEqual(['t1']);
    expect(await client.callTool({ name: 'Clear' })).toMatchObject({ structuredContent: { clear: true } });
  });

  test('and its replacement, the provider is left alone for a while', async () => {
    const wait = controlClock();
    const { client, revoked, seen } = await setUp(SERVICE);
    revoked.add('t1').add('t2');
    for (const _ of [1, 2]) expect(await client.callTool(MOTD)).toMatchObject(failure('will not help'));
    wait(10);
    await client.callTool(MOTD);
    expect(seen).toEqual(['t1', 't2', 't2', 't2', 't3']);
  });

  test('with 403, the token is kept', async () => {
    const { client, revoked, seen } = await setUp(SERVICE, [403, {}]);
    revoked.add('t1');
    for (const _ of [1, 2]) await client.callTool(MOTD);
    expect(seen).toEqual(['t1', 't1']);
  });

  test("that is the user's own, the next request is challenged", async () => {
    const { client, revoked, seen, url, token } = await setUp({ type: 'passthrough' });
    revoked.add(token);
    expect(await client.callTool(MOTD)).toMatchObject(failure('sign in again'));
    expect([seen.length, (await post(url, token)).status]).toEqual([1, 401]);
  });
});

describe("when the user's token can no longer be exchanged", () => {
  test.each(['invalid_grant', 'interaction_required'])('%s is a 401, and is recorded', async (code) => {
    const { url, token, ended, seen, records } = await setUp(EXCHANGE);
    ended.set(token, code);
    const response = await post(url, token, CALL);
    expect([response.status, seen]).toEqual([401, []]);
    expect(challengeOf(response)).toEqual({
      error: 'invalid_token',
      error_description: expect.stringContaining(`HTTP 400 ${code}. The user must sign in again`),
      resource_metadata: expect.any(String),
    });
    expect(records).toMatchObject([{ tool: 'Motd', outcome: 'credentials', subject: 'vera' }]);
  });

  test.each<Granted>([
    { error: 'invalid_grant', error_codes: [70002, 500133] },
    { error: 'interaction_required', error_description: 'AADSTS50076: Use multi-factor authentication.' },
    { error: 'invalid_request', error_description: 'Invalid token' },
  ])('so is %j, which is not logged', async (refusal) => {
    const { url, sign, client, ended } = await setUp(EXCHANGE);
    const [logged, other] = [watchLog(), await sign({ ...claims, sub: 'anna' })];
    await client.callTool(MOTD);
    ended.set(other, refusal);
    expect([(await post(url, other, CALL)).status, logged()]).toEqual([401, '']);
  });

  test("a mutation's record says that it was refused", async () => {
    const { url, token, ended, records } = await setUp(EXCHANGE);
    ended.set(token, 'invalid_grant');
    await post(url, token, { method: 'tools/call', params: { name: 'Clear' } });
    expect(records).toMatchObject([{ tool: 'Clear', outcome: 'credentials', write: 'refused' }]);
  });

  test('in the middle of a call, the model is told, and the next request is challenged', async () => {
    const { url, token, client, revoked, ended } = await setUp(EXCHANGE);
    await client.callTool(MOTD);
    revoked.add('t1');
    ended.set(token, 'invalid_request');
    expect(await client.callTool(MOTD)).toMatchObject(failure('must sign in again'));
    expect([(await post(url, token)).status, (await post(url, token, CALL)).status]).toEqual([401, 401]);
  });

  test.each(['legacy', 'auto'] as const)(
    "the SDK's client (%s) signs in again, and its call runs once",
    async (mode) => {
      const { url, token, sign, ended, seen } = await setUp(EXCHANGE);
      let current = token;
      const onUnauthorized = async () => {
        current = await sign({ ...claims, jti: 'new' });
      };
      const authProvider = { token: async () => current, onUnauthorized };
      const client = new Client({ name: 'tests', version: '1' }, { versionNegotiation: { mode } });
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { authProvider }));
      onTestFinished(() => client.close());
      ended.set(token, 'invalid_grant');
      expect(await client.callTool({ name: 'Clear' })).toMatchObject({ structuredContent: { clear: true } });
      expect(seen).toEqual(['t2']);
    },
  );
});

test.each<[string, Granted]>([
  ['invalid_grant AADSTS65001', { error: 'invalid_grant', error_codes: [65001] }],
  ['invalid_grant AADSTS500131', { error: 'invalid_grant', error_description: 'AADSTS500131: Assertion eyJ0' }],
  ['invalid_resource AADSTS500011', { error: 'invalid_resource', error_codes: [500011] }],
  ['invalid_grant', { error: 'invalid_grant', error_description: 'The subject token has another audience' }],
  ['consent_required', { error: 'consent_required' }],
  ['invalid_request', { error: 'invalid_request', error_description: 'Exchange is not enabled for the client' }],
])("the set-up's fault %s is logged, and nobody signs in again", async (codes, refusal) => {
  const { url, sign, client, ended } = await setUp(EXCHANGE);
  const [logged, other] = [watchLog(), await sign({ ...claims, sub: 'anna' })];
  await client.callTool(MOTD);
  ended.set(other, refusal);
  const response = await post(url, other, CALL);
  expect([response.status, await response.text()]).toEqual([200, expect.stringContaining(`${codes}. Nothing was`)]);
  expect((await post(url, other)).status).toBe(200);
  expect(logged().split('\n')).toEqual([expect.stringContaining(`HTTP 400 ${codes}.`)]);
  expect(logged()).not.toContain('eyJ');
});

test('a call that waited for its person goes with a token that is still good', async () => {
  const wait = controlClock();
  const { url, sign, seen } = await setUp(EXCHANGE, undefined, true);
  const headers = { authorization: `Bearer ${await sign({ ...claims, exp: Date.now() / 1000 + 10_000 })}` };
  function person(): 'accept' {
    wait(4000);
    return 'accept';
  }
  const client = await connectClient('SDK 1 on 2025-11-25', url, { headers, person });
  expect(await client.callTool({ name: 'Clear' })).toMatchObject({ structuredContent: { clear: true } });
  expect(seen).toEqual(['t2']);
});
