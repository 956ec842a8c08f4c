import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Client } from '@modelcontextprotocol/client';
import type { UpstreamAuthOptions } from 'graphql-codegen-mcp/server';
import { generateKeyPair, SignJWT } from 'jose';
import { describe, expect, test } from 'vitest';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { TOKEN_EXCHANGE } from '../../examples/clinic/identity/grants.js';
import { TOKEN_LIFETIME_SECONDS } from '../../examples/clinic/identity/start.js';
import { failure } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { listen } from '../support/listen.js';
import {
  API_AUDIENCE,
  claimsIn,
  connect,
  controlClock,
  SERVER_AUDIENCE,
  SERVER_CLIENT,
  signIn,
  signWithKeyOf,
  startProvider,
  startServer,
  tokenIn,
} from './support.js';

const SERVICE = { type: 'client-credentials', resource: API_AUDIENCE, ...SERVER_CLIENT } as const;
const EXCHANGE = { type: 'token-exchange', audience: API_AUDIENCE, ...SERVER_CLIENT } as const;

const search = (client: Client) => client.callTool({ name: 'SearchPerson', arguments: {} });
const startApi = () => startBackend(() => ({ data: { searchPerson: { elems: [] } } }));

async function setUp(upstreamAuth: UpstreamAuthOptions) {
  const provider = await startProvider();
  const { endpoint, requests } = await startApi();
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE };
  const url = await startServer({ tools: allMcpTools, endpoint, auth, upstreamAuth });
  const as = async (user: string) => connect(url, await signIn(provider.issuer, user));
  const grantCount = (type: string) => provider.grants.filter((grant) => grant === type).length;
  return { provider, url, requests, as, grantCount };
}

describe('client credentials', () => {
  test('give all callers one token, which is renewed before it expires', async () => {
    const wait = controlClock();
    const { requests, as, grantCount } = await setUp({ ...SERVICE, scopes: ['api:read'] });
    const [vera, anna] = await Promise.all([as('vera'), as('anna')]);
    await Promise.all([vera, anna, vera, anna].map(search));
    wait(TOKEN_LIFETIME_SECONDS - 31);
    await search(vera);
    expect(grantCount('client_credentials')).toBe(1);
    wait(1);
    await search(vera);

    expect(new Set(requests.map(tokenIn)).size).toBe(2);
    const claims = { sub: SERVER_CLIENT.clientId, aud: API_AUDIENCE, scope: 'api:read' };
    expect(requests.map(claimsIn)).toMatchObject(Array(6).fill(claims));
  });

  test.each(['issuer', 'tokenEndpoint'])('need no `auth`, given `%s`', async (option) => {
    const { issuer } = await startProvider();
    const { endpoint, requests } = await startApi();
    const where = option === 'issuer' ? { issuer } : { tokenEndpoint: `${issuer}/token` };
    const url = await startServer({ tools: allMcpTools, endpoint, upstreamAuth: { ...SERVICE, ...where } });
    await search(await connect(url, 'unchecked'));
    expect(requests.map(claimsIn)).toMatchObject([{ sub: SERVER_CLIENT.clientId }]);
  });
});

describe('token exchange', () => {
  test("sends the API a token of the caller's own, with one exchange for concurrent calls", async () => {
    const { requests, as, grantCount } = await setUp(EXCHANGE);
    const vera = await as('vera');
    await Promise.all(Array.from({ length: 10 }, () => search(vera)));
    await search(await as('anna'));
    const subjects = [...Array(10).fill('vera'), 'anna'];
    expect(requests.map(claimsIn)).toMatchObject(subjects.map((sub) => ({ sub, aud: API_AUDIENCE })));
    expect(grantCount(TOKEN_EXCHANGE)).toBe(2);
  });

  test('shares nothing between two tokens of one subject, and renews before expiry', async () => {
    const wait = controlClock();
    const { provider, url, requests, as } = await setUp(EXCHANGE);
    const lasting = await connect(url, await signWithKeyOf(provider, { exp: Date.now() / 1000 + 86_400 }));
    await search(await as('vera'));
    await search(lasting);
    wait(TOKEN_LIFETIME_SECONDS - 30);
    await search(lasting);
    expect(new Set(requests.map(tokenIn)).size).toBe(3);
  });

  test('forgets the least recent token past `maxCachedTokens`', async () => {
    const { as, grantCount } = await setUp({ ...EXCHANGE, maxCachedTokens: 2 });
    const [vera, anna, boris] = await Promise.all([as('vera'), as('anna'), as('boris')]);
    for (const client of [vera, anna, vera, boris, vera]) await search(client);
    expect(grantCount(TOKEN_EXCHANGE)).toBe(3);
    await search(anna);
    expect(grantCount(TOKEN_EXCHANGE)).toBe(4);
  });
});

test.each(['ES256', 'HS256', 'encrypted'])('an `id_token` beside the token is passed over: %s', async (alg) => {
  const key = alg === 'ES256' ? (await generateKeyPair(alg)).privateKey : new Uint8Array(32);
  const id_token = alg === 'encrypted' ? 'a.b.c.d.e' : await new SignJWT().setProtectedHeader({ alg }).sign(key);
  const tokenEndpoint = await listen((_, response) => {
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ access_token: 'for-the-api', token_type: 'bearer', expires_in: '3599', id_token }));
  });
  const { requests, as } = await setUp({ ...EXCHANGE, tokenEndpoint });
  await search(await as('vera'));
  expect(requests.map(tokenIn)).toEqual(['for-the-api']);
});

test("passthrough sends the caller's own token", async () => {
  const { provider, url, requests } = await setUp({ type: 'passthrough' });
  const token = await signIn(provider.issuer, 'vera');
  await search(await connect(url, token));
  expect(requests.map(tokenIn)).toEqual([token]);
});

describe('when no token comes', () => {
  const json =
    (status: number, body: object): RequestListener =>
    (_, response) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  const echo: RequestListener = async (request, response) => {
    const sent = await text(request);
    json(400, { error: sent, error_description: sent })(request, response);
  };

  test('the model learns that the provider refused the secret, but not the secret', async () => {
    const { requests, as } = await setUp({ ...EXCHANGE, clientSecret: 'the-wrong-secret' });
    const result = await search(await as('vera'));
    expect(result).toMatchObject(failure('HTTP 401 invalid_client'));
    expect(JSON.stringify(result)).not.toContain('the-wrong-secret');
    expect(requests).toEqual([]);
  });

  test.each<[string, RequestListener, string, number?]>([
    ['echoes the request', echo, 'HTTP 400.'],
    ['refuses the target', json(400, { error: 'invalid_target' }), 'HTTP 400 invalid_target'],
    ['refuses every request', json(400, { error: 'invalid_request' }), 'HTTP 400 invalid_request'],
    ['sends too much', json(200, { padding: 'x'.repeat(300_000) }), 'over the limit of 262144 bytes'],
    ['redirects', (_, response) => response.writeHead(307, { location: '/elsewhere' }).end(), 'HTTP 307'],
    ['sends a page', (_, response) => response.end('<html>'), 'not a bearer token'],
    ['sends a broken token', json(200, { token_type: 'Bearer', access_token: 'a\nb' }), 'not a bearer token'],
    ['hangs up', (request) => request.socket.destroy(), 'could not be reached'],
    ['stalls', () => {}, 'timed out', 50],
  ])('because the provider %s, the error says so and holds no secret', async (_, listener, reason, timeoutMs) => {
    const tokenEndpoint = await listen(listener);
    const clientAuthentication = 'client_secret_post';
    const { requests, as } = await setUp({ ...EXCHANGE, tokenEndpoint, clientAuthentication, timeoutMs });
    const result = await search(await as('vera'));
    expect(result).toMatchObject(failure(reason));
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`eyJ|${SERVER_CLIENT.clientSecret}`));
    expect(requests).toEqual([]);
  });

  test('the next call asks again', async () => {
    const answers = [json(503, {}), json(200, { token_type: 'Bearer', access_token: 'second-try' })];
    const tokenEndpoint = await listen((request, response) => answers.shift()?.(request, response));
    const { requests, as } = await setUp({ ...SERVICE, tokenEndpoint });
    const vera = await as('vera');
    expect(await search(vera)).toMatchObject(failure('HTTP 503'));
    await search(vera);
    expect(requests.map(tokenIn)).toEqual(['second-try']);
  });
});
