import { Client, ClientCredentialsProvider, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { defineTool, type HandlerOptions } from 'graphql-codegen-mcp/server';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { ANY_ANSWER, generateNotes, type Notes } from './notes.js';
import {
  challengeOf,
  connect,
  post,
  REVISIONS,
  SERVER_AUDIENCE,
  SERVER_CLIENT,
  signIn,
  signWithKeyOf,
  startProvider,
  startServer,
} from './support.js';

let notes: Notes;
beforeAll(async () => {
  notes = await generateNotes();
});

const audit = defineTool({ name: 'Audit', description: 'Has a scope', scopes: ['audit'], handler: () => 'Audited' });
const wrapper = defineTool({
  name: 'Wrapper',
  description: 'Has no scope, but calls an operation that has',
  handler: (_, { execute }) => execute(notes.myNotes),
});

async function setUp(options: Pick<HandlerOptions, 'listOutOfScope'> = {}, requiredScopes: string[] = []) {
  const provider = await startProvider();
  const { endpoint, requests } = await startBackend(() => ANY_ANSWER);
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE, requiredScopes };
  const tools = [...notes.tools, audit, wrapper];
  const url = await startServer({ tools, endpoint, mutations: 'allow', auth, ...options });
  const tokenWith = (scope: string) => signIn(provider.issuer, 'vera', { scope });
  return { provider, url, requests, tokenWith };
}

const ALL_SCOPES = ['audit', 'mcp', 'notes:delete', 'notes:read', 'notes:write'];

const namesFor = async (client: Client) => (await client.listTools()).tools.map(({ name }) => name).sort();
const callOf = (name: string) => ({ method: 'tools/call', params: { name, arguments: {} } });

test.each(REVISIONS)('each %s caller is listed the tools whose every scope the token has', async (revision) => {
  const { url, tokenWith } = await setUp();
  const listed = async (scope: string) => namesFor(await connect(url, await tokenWith(scope), revision));
  expect(await listed('notes:write notes:delete audit')).toEqual(['Audit', 'Clear', 'Motd', 'Wrapper']);
  expect(await listed('notes:read notes:write')).toEqual(['Motd', 'MyNotes', 'Wrapper']);
  expect(await listed('notes:readers')).toEqual(['Motd', 'Wrapper']);
  expect(await listed('')).toEqual(['Motd', 'Wrapper']);
});

test.each([{ scp: ['audit', 'other'] }, { scp: 'other audit' }, { scope: ['audit'] }])(
  '%j grants a scope',
  async (claims) => {
    const { provider, url } = await setUp();
    expect(await namesFor(await connect(url, await signWithKeyOf(provider, claims)))).toContain('Audit');
  },
);

test.each([
  ['Clear', ['notes:delete', 'notes:read', 'notes:write']],
  ['Audit', ['audit', 'notes:read']],
])('a call to the unlisted %s gets 403, naming what to ask for and to keep', async (name, scopes) => {
  const { url, requests, tokenWith } = await setUp();
  const response = await post(url, await tokenWith('notes:read profile'), callOf(name));
  const { error, scope, resource_metadata = '' } = challengeOf(response);
  expect([response.status, error, scope?.split(' ').sort()]).toEqual([403, 'insufficient_scope', scopes]);
  expect(await (await fetch(resource_metadata)).json()).toMatchObject({
    scopes_supported: expect.arrayContaining(scopes),
  });
  expect(requests).toEqual([]);
});

test("a tool written in TypeScript cannot get around an operation's scopes", async () => {
  const { url, requests, tokenWith } = await setUp();
  const call = async (scope: string) => (await connect(url, await tokenWith(scope))).callTool({ name: 'Wrapper' });
  expect(await call('')).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('notes:read') }] });
  expect(requests).toEqual([]);
  expect(await call('notes:read')).toMatchObject({ structuredContent: { notes: [] } });
});

test('`requiredScopes` guards every request', async () => {
  const { url, tokenWith } = await setUp({}, ['mcp']);
  const response = await post(url, await tokenWith(''));
  expect([response.status, challengeOf(response).scope?.split(' ').sort()]).toEqual([403, ALL_SCOPES]);
  expect((await post(url, await tokenWith('mcp'))).status).toBe(200);
});

test.each(['legacy', 'auto'] as const)(
  "the SDK's client (%s) finds the provider, and its first sign-in reaches a write tool",
  async (mode) => {
    const { provider, url, requests } = await setUp({}, ['mcp']);
    const authProvider = new ClientCredentialsProvider({ ...SERVER_CLIENT, expectedIssuer: provider.issuer });
    // It would ask for the server's URL, which is not known until the server has its audience.
    Object.assign(authProvider, { validateResourceURL: async () => new URL(SERVER_AUDIENCE) });
    const client = new Client({ name: 'tests', version: '1' }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { authProvider }));
    onTestFinished(() => client.close());

    expect(await namesFor(client)).toContain('Clear');
    expect(await client.callTool({ name: 'Clear' })).toMatchObject({ structuredContent: { clear: true } });
    expect(provider.grants).toEqual(['client_credentials']);
    expect(requests).toHaveLength(1);
  },
);
