// The recipes of docs/auth.md as printed, from a real client's first sign-in to a call of the API. Each local issuer is
// set up as the page says, and refuses what its provider is documented or reported to refuse.
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { createHandler, defineTool, type HandlerOptions } from 'graphql-codegen-mcp/server';
import { decodeJwt, type JWTPayload } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { rawRequest } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { snippet } from '../support/snippets.js';
import { type Granted, oauthClient, startIssuer, type TokenRequest } from './issuer.js';
import { challengeOf, tokenIn } from './support.js';

const SERVER = 'https://mcp.example/mcp';

const toolWith = (name: string, scopes: (string | { anyOf: string[] })[]) =>
  defineTool({ name, description: name, scopes, handler: () => `${name} ran` });

const scoped = [
  toolWith('Write', ['write']),
  toolWith('Export', [{ anyOf: ['export.own', 'export.all'] }]),
  toolWith('Purge', ['purge']),
  toolWith('Audit', ['role:admin']),
];

/** The scopes that exist at the provider, and those that the person may have. */
const DEFINED = ['Notes.Read', 'write', 'export.own', 'export.all', 'purge'];
const PERMITTED = ['Notes.Read', 'write', 'export.all'];

type Refusal = Exclude<Granted, string>;

interface Provider {
  /** Finds its snippet. */
  issuer: RegExp;
  /** What comes before each scope that a client asks for, and the error for any other. */
  prefix: string;
  unknownScope: Refusal;
  claims(scopes: string[], resource: string | undefined): JWTPayload;
  exchange?(request: TokenRequest): Granted;
}

const PROVIDERS: Record<string, Provider> = {
  Entra: {
    issuer: /https:\/\/login\.microsoftonline\.com[^']*/,
    prefix: `${SERVER}/`,
    unknownScope: { error: 'invalid_target', error_codes: [9010010] },
    claims: (scopes) => ({ aud: 'CLIENT', azp: 'desktop', ver: '2.0', scp: scopes.join(' '), roles: ['admin'] }),
    exchange({ grant_type, requested_token_use, assertion = '', client_id, client_secret, scope }) {
      if (!grant_type?.endsWith(':jwt-bearer') || requested_token_use !== 'on_behalf_of') {
        return { error: 'unsupported_grant_type' };
      }
      if (client_secret !== 'secret') return { error: 'invalid_client', error_codes: [7000215] };
      if (decodeJwt(assertion).aud !== client_id) return { error: 'invalid_grant', error_codes: [500131] };
      return scope === 'api://API/.default' ? 'for-the-api' : { error: 'invalid_grant', error_codes: [65001] };
    },
  },
  Cognito: {
    issuer: /https:\/\/cognito-idp[^']*/,
    prefix: `${SERVER}/`,
    unknownScope: { error: 'invalid_scope' },
    claims: (scopes, resource) => ({
      aud: resource,
      client_id: 'APP_CLIENT',
      token_use: 'access',
      scope: scopes.map((scope) => `${SERVER}/${scope}`).join(' '),
      'cognito:groups': ['admin'],
    }),
  },
  Keycloak: {
    issuer: /https:\/\/id\.example\/realms[^']*/,
    prefix: '',
    unknownScope: { error: 'invalid_scope' },
    // It ignores `resource`, and `aud` has what the two mappers put there.
    claims: (scopes) => ({
      aud: [SERVER, 'CLIENT'],
      typ: 'Bearer',
      azp: 'desktop',
      scope: ['profile', ...scopes].join(' '),
      resource_access: { CLIENT: { roles: ['admin'] } },
    }),
    exchange({ grant_type, subject_token = '', client_id = '', audience }) {
      if (!grant_type?.endsWith(':token-exchange')) return { error: 'unsupported_grant_type' };
      if (![decodeJwt(subject_token).aud].flat().includes(client_id)) return { error: 'access_denied' };
      return audience === 'API' ? 'for-the-api' : { error: 'invalid_request' };
    },
  },
};

/** The handler of the snippet that names `printed` as its issuer. */
function followRecipe(printed: RegExp, issuer: string, endpoint: string): ReturnType<typeof createHandler> {
  const recipe = snippet('docs/auth.md', printed).text.replace(printed, issuer);
  const surroundings = {
    createHandler: (options: HandlerOptions) => createHandler({ ...options, audit: () => {} }),
    allMcpTools: [...scoped, ...allMcpTools],
    endpoint,
    process: { env: { CLIENT_SECRET: 'secret' } },
  };
  return new Function(...Object.keys(surroundings), `${recipe} return handler;`)(...Object.values(surroundings));
}

/** Signs in with an authorization code, once. */
async function signIn(
  issuer: string,
  handler: (request: Request) => Promise<Response>,
  url = SERVER,
  { authProvider, code } = oauthClient({ client_id: 'desktop', issuer }),
): Promise<Client> {
  const send = (to: string | URL, init?: RequestInit) =>
    new URL(to).origin === issuer ? fetch(to, init) : handler(new Request(to, init));
  const transport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider, fetch: send });
  const newClient = () => new Client({ name: 'tests', version: '1' });

  const first = transport();
  const refusal = await newClient()
    .connect(first)
    .catch((error: unknown) => error);
  if (!(refusal instanceof UnauthorizedError)) throw refusal ?? new Error('It was let in with no token.');
  await first.finishAuth(code());
  const client = newClient();
  await client.connect(transport());
  onTestFinished(() => client.close());
  return client;
}

test.each(Object.entries(PROVIDERS))('%s: one sign-in reaches all that the person may use', async (_, provider) => {
  const { issuer, sign, tokenRequests } = await startIssuer((request) => {
    if (!request.code) return provider.exchange?.(request) ?? { error: 'unsupported_grant_type' };
    const { scope, resource } = Object.fromEntries(new URLSearchParams(request.code));
    const asked = (scope?.split(' ') ?? []).map((it) => DEFINED.find((name) => provider.prefix + name === it));
    if (resource !== SERVER || asked.includes(undefined)) return provider.unknownScope;
    const granted = PERMITTED.filter((name) => asked.includes(name));
    return sign(provider.claims(granted, resource));
  });
  const { endpoint, requests } = await startBackend(() => ({ data: { searchPerson: { elems: [] } } }));
  const handler = followRecipe(provider.issuer, issuer, endpoint);

  const client = await signIn(issuer, handler);
  const listed = (await client.listTools()).tools.map(({ name }) => name);
  expect(scoped.map(({ name }) => name).filter((name) => listed.includes(name))).toEqual(['Write', 'Export', 'Audit']);
  expect(await client.callTool({ name: 'Write' })).toMatchObject({ content: [{ text: 'Write ran' }] });
  expect(await client.callTool({ name: 'SearchPerson', arguments: {} })).toMatchObject({ structuredContent: {} });
  expect(requests.map(tokenIn)).toEqual([provider.exchange ? 'for-the-api' : '']);
  expect(tokenRequests.filter(({ code }) => code)).toHaveLength(1);
});

test.each([
  ["the server's", SERVER, SERVER, 200],
  ['its own', [`${SERVER}/writers`, SERVER], `${SERVER}/writers`, 401],
])('a client signs in at a tool set for its scopes alone, with %s audience', async (_, audience, aud, elsewhere) => {
  let token = '';
  const { issuer, sign } = await startIssuer(async ({ code }) => {
    const { scope, resource } = Object.fromEntries(new URLSearchParams(code));
    token = await sign({ aud: resource, scope });
    return token;
  });
  const toolSets = { writers: ['Write'], cleaners: ['Purge'] };
  const handler = createHandler({ tools: scoped, endpoint: issuer, toolSets, auth: { issuer, audience }, audit() {} });

  const client = await signIn(issuer, handler, `${SERVER}/writers`);
  expect(decodeJwt(token)).toMatchObject({ aud, scope: 'write' });
  expect(await client.callTool({ name: 'Write' })).toMatchObject({ content: [{ text: 'Write ran' }] });
  // It is not told which scope would open a tool that is not there.
  await expect(client.callTool({ name: 'Purge' })).rejects.toThrow('Tool Purge not found');

  const send = (path: string, name: string, bearer = token) =>
    handler(new Request(SERVER + path, rawRequest('tools/call', { name }, { authorization: `Bearer ${bearer}` })));
  for (const path of ['', '/cleaners']) expect((await send(path, 'Write')).status).toBe(elsewhere);
  const ofServer = await sign({ aud: SERVER, scope: '' });
  expect(challengeOf(await send('/writers', 'Write', ofServer))).toMatchObject({
    error: 'insufficient_scope',
    scope: 'write',
    resource_metadata: 'https://mcp.example/.well-known/oauth-protected-resource/mcp/writers',
  });
});

test('where the provider registers no clients, one that was given an id and a secret signs in', async () => {
  const { issuer, sign } = await startIssuer(({ code, client_id, client_secret, code_verifier }) => {
    if (client_id !== 'claude' || client_secret !== 'secret' || !code_verifier) return { error: 'invalid_client' };
    // Like many such providers it ignores `resource`, and names the API as it was set up.
    return sign({ aud: 'api://clinic-mcp', scope: new URLSearchParams(code).get('scope'), client_id });
  });
  const handler = followRecipe(/https:\/\/sso\.example/, issuer, issuer);
  const registered = (client_secret: string) =>
    oauthClient({ client_id: 'claude', client_secret, token_endpoint_auth_method: 'client_secret_post', issuer });

  await expect(signIn(issuer, handler, SERVER, oauthClient(undefined))).rejects.toThrow('dynamic client registration');
  await expect(signIn(issuer, handler, SERVER, registered('wrong'))).rejects.toThrow();
  const client = await signIn(issuer, handler, SERVER, registered('secret'));
  expect(await client.callTool({ name: 'Write' })).toMatchObject({ content: [{ text: 'Write ran' }] });
});
