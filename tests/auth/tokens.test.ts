import type { AuthOptions } from 'graphql-codegen-mcp/server';
import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, test } from 'vitest';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { type IdentityProvider, TOKEN_LIFETIME_SECONDS } from '../../examples/clinic/identity/start.js';
import { startBackend } from '../support/backend.js';
import { listen } from '../support/listen.js';
import {
  API_AUDIENCE,
  challengeOf,
  connect,
  controlClock,
  post,
  REVISIONS,
  SERVER_AUDIENCE,
  signIn,
  signWithKeyOf,
  startProvider,
  startServer,
  watchLog,
} from './support.js';

const SEARCH = { name: 'SearchPerson', arguments: {} };

async function setUp(auth: Partial<AuthOptions> = {}) {
  const provider = await startProvider();
  const { endpoint, requests } = await startBackend(() => ({ data: { searchPerson: { elems: [] } } }));
  const { issuer } = provider;
  const url = await startServer({ tools: allMcpTools, endpoint, auth: { issuer, audience: SERVER_AUDIENCE, ...auth } });
  const statusFor = async (token: string) => (await post(url, token)).status;
  return { provider, issuer, url, requests, statusFor };
}

test.each(REVISIONS)('a %s client with a good token calls a tool, and the token stays here', async (revision) => {
  const { issuer, url, requests } = await setUp();
  const token = await signIn(issuer, 'vera');
  const client = await connect(url, token, revision);
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  expect((await client.callTool(SEARCH)).structuredContent).toEqual({ searchPerson: { elems: [] } });
  expect(JSON.stringify(requests)).not.toContain(token);
});

test('with no bearer token, a 401 leads to the metadata and names no error', async () => {
  const { issuer, url } = await setUp();
  const inQuery = `${url}?access_token=${await signIn(issuer, 'vera')}`;
  const answers = [post(url), post(inQuery), fetch(url), fetch(url, { headers: { authorization: 'Basic dTpw' } })];
  for (const response of await Promise.all(answers)) {
    expect(response.status).toBe(401);
    expect(challengeOf(response)).toEqual({
      resource_metadata: new URL('/.well-known/oauth-protected-resource/mcp', url).href,
    });
  }
});

const goodClaims = async ({ issuer }: IdentityProvider) => decodeJwt(await signIn(issuer, 'vera'));

test.each<[string, (provider: IdentityProvider) => Promise<string>, string]>([
  ['that is no JWT', async () => 'opaque-token', 'not a JWT'],
  ['with no signature', async (provider) => new UnsecuredJWT(await goodClaims(provider)).encode(), 'signature'],
  [
    'signed with the public key as a shared secret',
    async (provider) =>
      new SignJWT(await goodClaims(provider))
        .setProtectedHeader({ alg: 'HS256', kid: provider.signingKey.kid })
        .sign(new TextEncoder().encode(provider.signingKey.x)),
    'signature',
  ],
  [
    "with another token's signature",
    async ({ issuer }) => {
      const [vera, anna] = await Promise.all([signIn(issuer, 'vera'), signIn(issuer, 'anna')]);
      return [...anna.split('.').slice(0, 2), vera.split('.')[2]].join('.');
    },
    'signature',
  ],
  ['for another audience', ({ issuer }) => signIn(issuer, 'vera', { audience: API_AUDIENCE }), 'aud'],
  ['with no audience', (provider) => signWithKeyOf(provider, { aud: undefined }), 'aud'],
  ['from another provider', async () => signIn((await startProvider()).issuer, 'vera'), 'keys'],
  ['that names another issuer', (provider) => signWithKeyOf(provider, { iss: `${provider.issuer}/other` }), 'iss'],
  ['with no expiry', (provider) => signWithKeyOf(provider, { exp: undefined }), 'exp'],
  ['that is not valid yet', (provider) => signWithKeyOf(provider, { nbf: Date.now() / 1000 + 500 }), 'nbf'],
  ['bound to a key', (provider) => signWithKeyOf(provider, { cnf: { jkt: 'thumbprint' } }), 'bound'],
])('a token %s gets 401', async (_, makeToken, reason) => {
  const { provider, url, requests } = await setUp();
  const token = await makeToken(provider);
  const response = await post(url, token, { method: 'tools/call', params: SEARCH });
  expect(response.status).toBe(401);
  expect(challengeOf(response)).toEqual({
    error: 'invalid_token',
    error_description: expect.stringContaining(reason),
    resource_metadata: expect.any(String),
  });
  expect(await response.text()).not.toContain(token);
  expect(requests).toEqual([]);
});

test('a token that worked is refused once it has expired, give or take the clock tolerance', async () => {
  const wait = controlClock();
  const { issuer, url, statusFor } = await setUp();
  const token = await signIn(issuer, 'vera');
  wait(TOKEN_LIFETIME_SECONDS + 4);
  expect(await statusFor(token)).toBe(200);
  wait(1);
  const response = await post(url, token);
  expect([response.status, challengeOf(response).error_description]).toEqual([401, 'The token has expired']);
});

test('one of several audiences is enough, and `algorithms` narrows the signatures', async () => {
  const lenient = await setUp({ audience: ['urn:example:other', SERVER_AUDIENCE] });
  expect(await lenient.statusFor(await signIn(lenient.issuer, 'vera'))).toBe(200);
  const strict = await setUp({ algorithms: ['RS256'] });
  expect(await strict.statusFor(await signIn(strict.issuer, 'vera'))).toBe(401);
});

describe('keys', () => {
  test('rotate without a restart', async () => {
    const wait = controlClock();
    const { provider, issuer, statusFor } = await setUp();
    const before = await signIn(issuer, 'vera');
    expect(await statusFor(before)).toBe(200);

    await provider.rotateKey();
    const after = await signIn(issuer, 'vera');
    // Unknown keys cannot make the server flood the provider.
    expect(await statusFor(after)).toBe(401);
    wait(1);
    expect([await statusFor(after), await statusFor(before)]).toEqual([200, 200]);
  });

  test('stop working within ten minutes of being withdrawn', async () => {
    const wait = controlClock();
    const { provider, issuer, statusFor } = await setUp();
    const token = await signIn(issuer, 'vera');
    expect(await statusFor(token)).toBe(200);
    await provider.rotateKey({ withdrawOld: true });
    wait(600);
    expect(await statusFor(token)).toBe(401);
  });

  test('are found through the metadata of a plain OAuth server', async () => {
    const provider = await startProvider();
    const issuer = await listen((request, response) => {
      response.statusCode = request.url === '/.well-known/oauth-authorization-server' ? 200 : 404;
      response.end(JSON.stringify({ issuer, jwks_uri: `${provider.issuer}/jwks` }));
    });
    const { statusFor } = await setUp({ issuer });
    expect(await statusFor(await signWithKeyOf(provider, { iss: issuer }))).toBe(200);
  });

  test('are found at `jwksUri`, for an issuer with no metadata', async () => {
    const provider = await startProvider();
    const issuer = await listen((_, response) => response.writeHead(404).end());
    const { statusFor } = await setUp({ issuer, jwksUri: `${provider.issuer}/jwks` });
    expect(await statusFor(await signWithKeyOf(provider, { iss: issuer }))).toBe(200);
  });
});

describe('a provider that fails', () => {
  test('gives 503 and no challenge, until it is back', async () => {
    const { provider, issuer, url, statusFor } = await setUp();
    const token = await signIn(issuer, 'vera');
    await provider.close();
    const { status, headers } = await post(url, token);
    expect([status, headers.get('retry-after'), headers.has('www-authenticate')]).toEqual([503, '5', false]);

    await startProvider({ port: Number(new URL(issuer).port) });
    expect(await statusFor(await signIn(issuer, 'vera'))).toBe(200);
  });

  test('goes unnoticed while its keys are fresh', async () => {
    const wait = controlClock();
    const { provider, issuer, statusFor } = await setUp();
    const token = await signIn(issuer, 'vera');
    await statusFor(token);
    await provider.close();
    expect(await statusFor(token)).toBe(200);
    wait(600);
    expect(await statusFor(token)).toBe(503);
  });

  test.each<[string, (issuer: string) => object | undefined, Partial<AuthOptions>?]>([
    ['timed out', () => undefined, { timeoutMs: 50 }],
    ['names another issuer', (issuer) => ({ issuer: `${issuer}/other`, jwks_uri: issuer })],
    ['over the limit', (issuer) => ({ issuer, padding: 'x'.repeat(300_000) })],
    ['no jwks_uri', (issuer) => ({ issuer })],
    ['keys could not be fetched', (issuer) => ({ issuer, jwks_uri: issuer })],
  ])('is reported with "%s"', async (reason, metadataOf, options = {}) => {
    const issuer = await listen((_, response) => {
      const metadata = metadataOf(issuer);
      if (metadata) response.end(JSON.stringify(metadata));
    });
    const { provider, url } = await setUp({ issuer, ...options });
    const logged = watchLog();
    const response = await post(url, await signIn(provider.issuer, 'vera'));
    expect([response.status, await response.text()]).toEqual([503, expect.stringContaining(reason)]);
    expect(logged()).toContain(reason);
  });
});
