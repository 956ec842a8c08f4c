// Tokens in the shapes of Entra, Cognito and Keycloak. recipes.test.ts signs in at each.
import { Client, ClientCredentialsProvider, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { requireScopes } from '@modelcontextprotocol/server';
import { type AuthOptions, defineTool, type HandlerOptions, type Registry } from 'graphql-codegen-mcp/server';
import type { JWTPayload } from 'jose';
import { describe, expect, onTestFinished, test } from 'vitest';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { startBackend } from '../support/backend.js';
import { startIssuer } from './issuer.js';
import { challengeOf, connect, post, REVISIONS, startServer, tokenIn } from './support.js';

const toolWith = (name: string, scopes: (string | { anyOf: string[] })[]) =>
  defineTool({ name, description: name, scopes, handler: () => `${name} ran` });

const tools = [
  toolWith('Read', [{ anyOf: ['role:reader', 'read', 'read.all'] }]),
  toolWith('Write', ['write']),
  toolWith('Purge', ['role:admin']),
];

function register(server: Registry): void {
  const read = ({ href }: URL) => ({ contents: [{ uri: href, text: 'Secret' }] });
  server.registerResource('pay', 'notes://pay', { scopeChallenge: requireScopes('payroll') }, read);
  server.registerResource('tax', 'notes://tax', { scopeChallenge: requireScopes('ledger', 'tax') }, read);
  server.registerResource('keys', 'notes://keys', { scopeChallenge: requireScopes('role:admin') }, read);
}

const callOf = (name: string) => ({ method: 'tools/call', params: { name, arguments: {} } });
const readOf = (uri: string) => ({ method: 'resources/read', params: { uri } });

async function setUp(
  auth: Omit<AuthOptions, 'issuer'>,
  grant?: Parameters<typeof startIssuer>[0],
  more: Pick<HandlerOptions, 'upstreamAuth'> = {},
) {
  const provider = await startIssuer(grant);
  const { endpoint, requests } = await startBackend(() => ({ data: { searchPerson: { elems: [] } } }));
  const all = [...tools, ...allMcpTools];
  const url = await startServer({
    tools: all,
    endpoint,
    register,
    auth: { issuer: provider.issuer, ...auth },
    ...more,
  });
  const send = async (claims: JWTPayload, message?: object) => post(url, await provider.sign(claims), message);
  async function listed(claims: JWTPayload): Promise<string[]> {
    const list = await (await connect(url, await provider.sign(claims))).listTools();
    return list.tools.map(({ name }) => name).filter((name) => tools.some((tool) => tool.name === name));
  }
  return { ...provider, url, requests, send, listed };
}

describe('Entra', () => {
  const GUID = '6e74172b-be56-4843-9ff4-e66a39bb12e3';
  const prefix = 'https://mcp.example/mcp/';
  const auth = { audience: GUID, scopePrefix: prefix, roleClaims: ['roles'] };
  const user = { aud: GUID, azp: 'desktop', ver: '2.0' };

  test("reads a user's `scp` and an app's `roles`", async () => {
    const { listed } = await setUp(auth);
    expect(await listed({ ...user, scp: 'read.all write' })).toEqual(['Read', 'Write']);
    expect(await listed({ ...user, roles: ['reader', 'admin'] })).toEqual(['Read', 'Purge']);
    expect(await listed({ ...user, scp: 'admin role:admin', roles: ['write'] })).toEqual([]);
  });

  test('names scopes as a client must ask for them, with no role', async () => {
    const { url, send } = await setUp({ ...auth, requiredScopes: ['mcp', 'openid'] });
    const { scope, resource_metadata = '' } = challengeOf(await post(url));
    const all = '~mcp openid ~read ~read.all ~write';
    expect(scope?.replaceAll(prefix, '~')).toBe(all);
    expect(await (await fetch(resource_metadata)).json()).toMatchObject({ scopes_supported: scope?.split(' ') });
    const asked = async (scp: string, message: object) =>
      challengeOf(await send({ ...user, scp }, message)).scope?.replaceAll(prefix, '~');
    expect(await asked('mcp openid', callOf('Read'))).toBe('~mcp openid ~read');
    expect(await asked('other', callOf('Read'))).toBe(all);
    expect(await asked('other', readOf('notes://pay'))).toBe(all);
    const batch = [callOf('Read'), callOf('Write')].map((call, id) => ({ jsonrpc: '2.0', id, ...call }));
    expect(await asked('other', batch)).toBe(all);
    const answers = await (await send({ ...user, scp: 'mcp openid read' }, batch)).text();
    expect(answers).toContain('Read ran');
    expect(answers).not.toContain('Write ran');
    expect(await asked('mcp openid read.all', readOf('notes://pay'))).toBe('~mcp openid ~read.all ~payroll');
    expect(await asked('mcp openid ledger', readOf('notes://tax'))).toBe('~mcp openid ~ledger ~tax');
    expect(await asked('mcp openid payroll', callOf('Write'))).toBe('~mcp openid ~payroll ~write');
  });

  test.each(['legacy', 'auto'] as const)("the SDK's client (%s) steps up once, for all that it lacks", async (mode) => {
    const grant = ({ scope = '' }: Record<string, string>): Promise<string> => {
      const names = scope.split(' ').flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
      return sign({ ...user, scp: names.join(' ') });
    };
    const { issuer, sign, url, tokenRequests } = await setUp({ ...auth, requiredScopes: ['mcp'] }, grant);
    const authProvider = new ClientCredentialsProvider({ clientId: 'a', clientSecret: 'b', expectedIssuer: issuer });
    const client = new Client({ name: 'tests', version: '1' }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { authProvider }));
    onTestFinished(() => client.close());
    const tokens = authProvider.tokens();
    if (tokens) tokens.access_token = await sign({ ...user, scp: 'mcp' });

    expect(await client.callTool({ name: 'Read' })).toMatchObject({ content: [{ text: 'Read ran' }] });
    expect(tokenRequests).toHaveLength(2);
  });

  test.each(REVISIONS)('exchanges on behalf of a %s user', async (revision) => {
    const scopes = ['api://clinic/.default'];
    const upstreamAuth = { type: 'on-behalf-of', clientId: GUID, clientSecret: 'secret', scopes } as const;
    const { url, sign, requests, tokenRequests } = await setUp(auth, () => 'for-the-api', { upstreamAuth });
    const assertion = await sign({ ...user, scp: 'read' });
    await (await connect(url, assertion, revision)).callTool({ name: 'SearchPerson', arguments: {} });
    expect(requests.map(tokenIn)).toEqual(['for-the-api']);
    expect(tokenRequests).toEqual([
      {
        grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
        requested_token_use: 'on_behalf_of',
        assertion,
        scope: scopes[0],
        client_id: GUID,
        client_secret: 'secret',
      },
    ]);
  });
});

describe('Cognito', () => {
  const resource = 'https://mcp.example/mcp';
  const auth = {
    audience: 'app-client',
    audienceClaim: 'client_id',
    resource,
    scopePrefix: `${resource}/`,
    roleClaims: ['cognito:groups'],
  } as const;
  const access = { client_id: 'app-client', token_use: 'access' };

  test('reads prefixed scopes and groups, from a token with no `aud`', async () => {
    const { listed, send } = await setUp(auth);
    expect(await listed({ ...access, scope: `${resource}/read other/write`, 'cognito:groups': ['admin'] })).toEqual([
      'Read',
      'Purge',
    ]);
    expect(await listed({ ...access, aud: resource, scope: `${resource}/write` })).toEqual(['Write']);
    expect(challengeOf(await send(access, callOf('Write'))).scope).toBe(`${resource}/write`);
  });

  test.each<[JWTPayload, string]>([
    [{ ...access, client_id: 'other' }, 'client_id'],
    [{ aud: 'app-client', token_use: 'id' }, 'client_id'],
    [{ ...access, token_use: 'id' }, 'token_use'],
    [{ client_id: 'app-client' }, 'token_use'],
    [{ ...access, aud: 'https://other.example' }, 'aud'],
  ])('refuses %j for its %s', async (claims, claim) => {
    const response = await (await setUp(auth)).send(claims);
    expect([response.status, challengeOf(response).error_description]).toEqual([401, expect.stringContaining(claim)]);
  });
});

describe('Keycloak', () => {
  const auth = { audience: 'mcp', roleClaims: ['realm_access.roles', 'resource_access.mcp.roles'] };
  const access = { typ: 'Bearer', aud: ['mcp', 'account'], azp: 'desktop', scope: 'profile email' };

  test("reads the realm's roles and the server's, and no other client's", async () => {
    const { listed, send } = await setUp(auth);
    const resource_access = { mcp: { roles: ['admin'] }, account: { roles: ['reader'] } };
    expect(await listed({ ...access, realm_access: { roles: ['reader'] } })).toEqual(['Read']);
    expect(await listed({ ...access, resource_access })).toEqual(['Purge']);
    expect((await send({ ...access, aud: 'account' })).status).toBe(401);
  });

  test.each([callOf('Purge'), readOf('notes://keys')])(
    'a missing role is no reason to step up: %j',
    async (message) => {
      const response = await (await setUp(auth)).send(access, message);
      expect([response.status, challengeOf(response)]).toEqual([403, {}]);
      expect(await response.text()).toContain('needs role:admin');
    },
  );

  test('a role or a broader scope implies others, for tools, resources and `requiredScopes`', async () => {
    const scopeHierarchy = { 'role:editor': ['write', 'payroll'], write: ['read'], read: ['mcp', 'write'] };
    const { listed, send } = await setUp({ ...auth, scopeHierarchy, requiredScopes: ['mcp'] });
    const editor = { ...access, realm_access: { roles: ['editor'] } };
    expect(await listed(editor)).toEqual(['Read', 'Write']);
    expect(await (await send(editor, readOf('notes://pay'))).text()).toContain('Secret');
    expect((await send({ ...access, scope: 'mcp' }, callOf('Write'))).status).toBe(403);
  });
});

test('a first sign-in also asks for the broader scopes that open a tool, and for no others', async () => {
  const scopeHierarchy = {
    owner: ['editor'],
    editor: ['write', 'unused'],
    billing: ['unused'],
    'role:boss': ['owner'],
  };
  const { url } = await setUp({ audience: 'app', roleClaims: ['roles'], scopeHierarchy });
  const metadata = await fetch(challengeOf(await post(url)).resource_metadata ?? '');
  expect(await metadata.json()).toMatchObject({ scopes_supported: ['read', 'read.all', 'write', 'owner', 'editor'] });
});

test.each([
  [
    'https://mcp.example',
    ['https://mcp.example', 'https://mcp.example/'],
    ['https://mcp.example//', 'http://mcp.example/'],
  ],
  [
    'https://mcp.example:8443/',
    ['https://mcp.example:8443'],
    ['https://mcp.example/', 'https://mcp.example:8443/a/..'],
  ],
  ['https://mcp.example/mcp', ['https://mcp.example/mcp'], ['https://mcp.example/mcp/', 'https://mcp.example/']],
  ['app', ['app'], ['app/']],
])('the audience %s takes %j and not %j', async (audience, taken, refused) => {
  const { send } = await setUp({ audience });
  for (const aud of taken) expect((await send({ aud, scope: 'read' })).status).toBe(200);
  for (const aud of refused) expect((await send({ aud, scope: 'read' })).status).toBe(401);
});

test("an ID token never passes, though the audience is its client's id", async () => {
  const { url, sign } = await setUp({ audience: 'app' });
  const statuses = (shapes: [JWTPayload, string?][]) =>
    Promise.all(
      shapes.map(async ([claims, typ]) => (await post(url, await sign({ aud: 'app', ...claims }, typ))).status),
    );
  const others: [JWTPayload, string?][] = [
    [{}],
    [{ ver: '2.0', roles: ['admin'], preferred_username: 'vera' }],
    [{ nonce: 'n', client_id: 'app' }],
    [{ token_use: 'id', scope: 'read' }],
    [{ typ: 'ID', azp: 'app', scope: 'read' }],
    [{ typ: 'Refresh', scope: 'read' }],
    [{ at_hash: 'h', scope: 'read' }],
    [{ azp: 'app', aud: ['app', 'https://mcp.example'], client_id: 'app' }],
    [{ azp: 'mobile-app', email: 'vera@example.com' }],
    [{ scope: 'read' }, 'logout+jwt'],
    [{ permissions: ['read'] }],
    [{ azp: 'desktop', nonce: 'n', permissions: ['read'] }],
  ];
  expect(await statuses(others)).toEqual(others.map(() => 401));
  const accessTokens: [JWTPayload, string?][] = [
    [{}, 'at+jwt'],
    [{ typ: 'Bearer', azp: 'app', nonce: 'n' }],
    [{ scp: 'read', azp: 'app' }],
    [{ azp: 'app', azpacr: '1' }],
    [{ client_id: 'desktop' }],
    [{ azp: 'desktop', permissions: ['read'] }],
    [{ aud: ['app', 'https://id.example/userinfo'], azp: 'desktop', permissions: [] }],
  ];
  expect(await statuses(accessTokens)).toEqual(accessTokens.map(() => 200));
});
