import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { createHandler, defineTool, type HandlerOptions } from 'graphql-codegen-mcp/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLIENTS, connect, failure, MODERN, rawRequest, rawResult, toolNames } from '../server/clients.js';
import { prompt, skill, withFolders } from '../server/content.js';
import { startBackend } from '../support/backend.js';
import { oauthClient, startIssuer } from './issuer.js';
import { ANY_ANSWER, generateNotes } from './notes.js';
import { challengeOf, post, REVISIONS, startServer, tokenIn, watchLog } from './support.js';

const notes = await generateNotes();
const ran: string[] = [];

function toolWith(
  name: string,
  options: { public?: boolean; mutates?: boolean; scopes?: string[]; view?: true | string } = {},
) {
  return defineTool({
    name,
    description: `The tool ${name}`,
    ...options,
    handler: () => `${ran.push(name) && name} ran`,
  });
}

const motd = defineTool({
  name: 'Motd',
  description: 'The motto',
  public: true,
  handler: (_, { execute }) => execute(notes.exports.MotdDocument as typeof notes.myNotes),
});
const tools = [
  motd,
  toolWith('Mine'),
  toolWith('Scoped', { scopes: ['read'] }),
  toolWith('Admin', { scopes: ['role:admin'] }),
];
const auth = { verify: (token: string) => token !== 'bad' && { sub: token } };
const SIGNED_IN = { authorization: 'Bearer vera' };

async function setUp(options: Partial<HandlerOptions> = {}) {
  ran.length = 0;
  const { endpoint, requests } = await startBackend(() => ANY_ANSWER);
  const url = await startServer({ tools, endpoint, auth, ...options } as HandlerOptions);
  const send = (method: string, params?: Record<string, unknown>, headers?: object, path = '') =>
    fetch(url + path, rawRequest(method, params, headers));
  const call = (name: string, args = {}, headers?: object) =>
    rawResult(url, 'tools/call', { name, arguments: args }, headers);
  const statusOf = async (name: string, args = {}) => (await send('tools/call', { name, arguments: args })).status;
  return { url, requests, send, call, statusOf };
}

test.each(CLIENTS)('%s lists what signing in could give, and calls a public tool', async (kind) => {
  const client = await connect(kind, (await setUp()).url);
  expect(await toolNames(client)).toEqual(['Motd', 'Mine', 'Scoped']);
  expect(await client.callTool({ name: 'Motd' })).toMatchObject({ structuredContent: { motd: 'Hello' } });
});

test.each(REVISIONS)('a client of %s signs in at its first call of another tool', async (revision) => {
  const { issuer, sign } = await startIssuer(({ code }) =>
    sign({ aud: 'mcp', scope: new URLSearchParams(code).get('scope') }),
  );
  const { folders } = withFolders({ 'prompts/greet.md': prompt('Hello') });
  const { url } = await setUp({ auth: { issuer, audience: 'mcp' }, ...folders });
  const { authProvider, code } = oauthClient({ client_id: 'desktop', issuer });
  const transport = new StreamableHTTPClientTransport(new URL(url), { authProvider });
  const negotiation = revision === '2026-07-28' && { versionNegotiation: { mode: 'auto' as const } };
  const client = new Client(
    { name: 'tests', version: '1' },
    { ...negotiation, listChanged: { prompts: { onChanged() {} } } },
  );
  onTestFinished(() => client.close());

  await client.connect(transport);
  expect((await client.listPrompts()).prompts).toEqual([]);
  expect((await client.callTool({ name: 'Motd' })).isError).toBeFalsy();
  expect(code()).toBe('');

  await expect(client.callTool({ name: 'Scoped' })).rejects.toThrow(UnauthorizedError);
  await transport.finishAuth(code());
  expect(await client.callTool({ name: 'Scoped' })).toMatchObject({ content: [{ text: 'Scoped ran' }] });
  expect((await client.listPrompts()).prompts).toMatchObject([{ name: 'greet' }]);
});

test('a bad token is refused even for a public tool, wherever it is put', async () => {
  const { send, requests } = await setUp();
  for (const authorization of ['Bearer bad', 'Bearer', 'Basic dmVyYQ==']) {
    expect((await send('tools/call', { name: 'Motd' }, { authorization })).status).toBe(401);
  }
  expect((await send('tools/call', { name: 'Motd' }, {}, '?access_token=vera')).status).toBe(401);
  expect(requests).toEqual([]);
});

test('defineTool refuses a public tool that has scopes', () => {
  expect(() => toolWith('Odd', { public: true, scopes: ['read'] })).toThrow('cannot have `scopes`');
});

test.each([
  ['Motd', { confirm: () => false }],
  ['call_read_tool', { discovery: 'search', tools: [motd, toolWith('Table', { view: true, scopes: ['read'] })] }],
] as const)('the view that %s is listed with needs no sign-in, as its call needs none', async (name, options) => {
  const client = await connect(MODERN, (await setUp(options)).url, { views: true });
  const ui = (await client.listTools()).tools.find((tool) => tool.name === name)?._meta?.ui as { resourceUri: string };
  expect((await client.readResource({ uri: ui.resourceUri })).contents).toHaveLength(1);
});

describe('an anonymous caller reaches nothing else', () => {
  test('by name, in a batch, in a notification or in a script', async () => {
    const { url, statusOf } = await setUp({ scripts: true });
    for (const name of ['Mine', 'Scoped', 'Admin', 'Absent']) expect(await statusOf(name)).toBe(401);
    expect(await statusOf('run_script', { code: 'return tools.Mine()' })).toBe(401);
    expect(await statusOf('describe_script_tools', { names: ['Admin'] })).toBe(401);
    const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'Mine' } };
    const malformed = { ...message, params: { name: 'Mine', arguments: [] } };
    for (const body of [[message], { ...message, id: undefined }, malformed, { id: 'confirm-1', result: {} }]) {
      expect((await post(url, undefined, body)).status).toBe(401);
    }
    expect(ran).toEqual([]);
  });

  test('through search and the call tools', async () => {
    const embed = vi.fn(async (texts: string[]) => texts.map(({ length }) => [length, 1]));
    const { call, statusOf } = await setUp({ discovery: 'search', embed });
    const found = JSON.stringify(await call('search_tools', { query: 'scoped admin secretly' }));
    expect([found.includes('Scoped'), found.includes('Admin')]).toEqual([true, false]);
    expect(JSON.stringify(embed.mock.calls)).not.toContain('secretly');
    expect(await call('describe_tool', { name: 'Admin' })).toMatchObject({ isError: true });
    expect(await call('call_read_tool', { name: 'Motd' })).toMatchObject({ structuredContent: { motd: 'Hello' } });
    for (const via of ['call_read_tool', 'call_write_tool']) {
      for (const name of ['Mine', 'Admin', 'Absent']) expect(await statusOf(via, { name })).toBe(401);
    }
    expect(ran).toEqual([]);
  });

  test('among resources, prompts and skills', async () => {
    const files = { 'prompts/a.md': prompt('A'), 'resources/b.md': 'B', 'skills/c/SKILL.md': skill('c') };
    const { url, send } = await setUp({
      ...withFolders(files).folders,
      register: (registry) => void registry.registerResource('own', 'app://own', {}, () => ({ contents: [] })),
    });
    const { resources } = await rawResult(url, 'resources/list', {}, SIGNED_IN);
    expect(JSON.stringify(resources)).toContain('app://own');
    expect(await rawResult(url, 'resources/list')).toMatchObject({ resources: [], ttlMs: 0 });
    expect(await rawResult(url, 'resources/templates/list')).toMatchObject({ resourceTemplates: [] });
    expect(await rawResult(url, 'prompts/list')).toMatchObject({ prompts: [] });
    for (const { uri } of resources as { uri: string }[]) {
      expect((await send('resources/read', { uri }, { 'mcp-name': uri })).status).toBe(401);
    }
    for (const method of ['prompts/get', 'completion/complete', 'skills/list', 'skills/get']) {
      expect((await send(method, { name: 'a' })).status).toBe(401);
    }
    expect((await send('subscriptions/listen', { notifications: { promptsListChanged: true } })).status).toBe(400);
  });

  test("among views, but for a public tool's own", async () => {
    const file = withFolders({ 'own.html': '<p>Own</p>' }).project.path('own.html');
    const viewed = [
      toolWith('Open', { public: true, view: file }),
      toolWith('Shut', { view: file }),
      toolWith('Table', { view: true }),
    ];
    for (const [served, expected] of [
      [viewed, [200, 401, 401]],
      [[toolWith('Open', { public: true, view: true })], [200]],
    ] as const) {
      const { url, send } = await setUp({ tools: served });
      const listed = (await rawResult(url, 'tools/list')).tools as { _meta: { ui: { resourceUri: string } } }[];
      const read = (uri: string) => send('resources/read', { uri }, { 'mcp-name': uri });
      const responses = await Promise.all(listed.map(({ _meta }) => read(_meta.ui.resourceUri)));
      expect(responses.map(({ status }) => status)).toEqual(expected);
      expect(await responses[0]?.json()).toMatchObject({ result: { contents: [{ text: expect.any(String) }] } });
    }
  });

  test('at a tool set that has no public tool', async () => {
    const { send } = await setUp({ toolSets: { open: ['Motd'], closed: ['Mine'] } });
    expect(await (await send('tools/list', {}, {}, '/open')).json()).toMatchObject({
      result: { tools: [{ name: 'Motd' }] },
    });
    expect((await send('tools/list', {}, {}, '/closed')).status).toBe(401);
    expect((await send('tools/call', { name: 'Motd' }, {}, '/closed')).status).toBe(401);
    expect((await fetch((await send('ping', {}, {}, '/closed')).url)).status).toBe(401);
  });

  test('by a confirmation', async () => {
    const logged = watchLog();
    const writing = { tools: [motd, toolWith('Join', { public: true, mutates: true })], mutations: 'allow' as const };
    expect(await (await setUp({ ...writing, confirm: true })).statusOf('Join')).toBe(401);
    expect(logged()).toMatch(/need sign-in all the same.*: Join/);

    const { url, statusOf } = await setUp({ ...writing, confirm: ({ mutates }) => mutates });
    expect(await statusOf('answer_approval', { ticket: 't', tool: 'Join', arguments: {}, approve: true })).toBe(401);
    const client = await connect(MODERN, url, { person: () => 'accept' });
    expect((await client.callTool({ name: 'Motd' })).isError).toBeFalsy();
    expect(await client.callTool({ name: 'Join' })).toMatchObject(failure('must sign in before'));
    expect(ran).toEqual([]);
  });

  test.each([
    ['token-exchange', ''],
    ['passthrough', ''],
    ['client-credentials', 'token'],
  ] as const)('under %s, the API gets the token "%s"', async (type, token) => {
    const { issuer, tokenRequests } = await startIssuer();
    const upstreamAuth = type === 'passthrough' ? { type } : { type, clientId: 'mcp', clientSecret: 'secret' };
    const { call, requests } = await setUp({ auth: { issuer, audience: 'mcp' }, upstreamAuth });
    expect((await call('Motd')).isError).toBeFalsy();
    expect(requests.map(tokenIn)).toEqual([token]);
    expect(tokenRequests).toHaveLength(token ? 1 : 0);
  });
});

describe('anonymous callers leave a signed-in one', () => {
  test('its rate limit', async () => {
    const { call } = await setUp({ rateLimit: { calls: 1, windowMs: 2_000_000_000 } });
    await call('Motd');
    expect(await call('Motd')).toMatchObject(failure('over this caller'));
    expect((await call('Motd', {}, SIGNED_IN)).isError).toBeFalsy();
  });

  test('half of the places', async () => {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { endpoint, requests } = await startBackend(({ headers }) =>
      headers.who ? ANY_ANSWER : released.then(() => ANY_ANSWER),
    );
    const { call } = await setUp({ endpoint, maxConcurrency: 4, headers: ({ token = '' }) => ({ who: token }) });
    const flood = Array.from({ length: 8 }, () => call('Motd'));
    await vi.waitFor(() => expect(requests.length).toBeGreaterThan(1));
    expect((await call('Motd', {}, SIGNED_IN)).isError).toBeFalsy();
    expect(requests).toHaveLength(3);
    release();
    expect((await Promise.all(flood)).filter(({ isError }) => isError)).toEqual([]);
  });

  test('free of the wait that the API asked of them', async () => {
    const answers = [new Response('', { status: 429, headers: { 'retry-after': '900' } })];
    const { call } = await setUp({ fetch: async () => answers.pop() ?? Response.json(ANY_ANSWER) });
    await call('Motd');
    expect((await call('Motd', {}, SIGNED_IN)).isError).toBeFalsy();
    expect(await call('Motd')).toMatchObject(failure('asked for a pause'));
  });
});

describe('challengeInResult', () => {
  const issuing = { ...auth, issuer: 'https://id.example', audience: 'mcp', requiredScopes: ['base'] };
  const verify = (token: string) => token !== 'bad' && { sub: token, aud: 'mcp', scope: 'base' };
  const options = { toolSets: { chatgpt: ['*'] }, auth: { ...issuing, verify, challengeInResult: ['chatgpt'] } };

  test.each(CLIENTS)('gives %s the challenge in a result, at the named set', async (kind) => {
    const { url } = await setUp(options);
    const challengeFor = async (headers: Record<string, string>) => {
      const result = await (await connect(kind, `${url}/chatgpt`, { headers })).callTool({ name: 'Scoped' });
      expect(result).toMatchObject(failure('must sign in'));
      const [header = ''] = (result._meta?.['mcp/www_authenticate'] ?? []) as string[];
      return challengeOf(new Response(null, { headers: { 'www-authenticate': header } }));
    };
    const expected = {
      error: 'insufficient_scope',
      error_description: expect.any(String),
      scope: expect.stringContaining('base read'),
      resource_metadata: expect.stringMatching(/oauth-protected-resource\/mcp\/chatgpt$/),
    };
    expect([await challengeFor({}), await challengeFor(SIGNED_IN)]).toEqual([expected, expected]);
    expect(ran).toEqual([]);
  });

  test('lists securitySchemes there, and changes nothing for a bad token or another path', async () => {
    const { url, send, statusOf } = await setUp({ ...options, pageSize: 1 });
    const schemes = (securitySchemes: object[]) => ({ tools: [{ securitySchemes, _meta: { securitySchemes } }] });
    const list = (params = {}) => rawResult(`${url}/chatgpt`, 'tools/list', params);
    expect(await list()).toMatchObject(schemes([{ type: 'noauth' }, { type: 'oauth2', scopes: ['base'] }]));
    expect(await list({ cursor: 'Scoped' })).toMatchObject(schemes([{ type: 'oauth2', scopes: ['base', 'read'] }]));

    expect((await send('tools/call', { name: 'Motd' }, { authorization: 'Bearer bad' }, '/chatgpt')).status).toBe(401);
    expect(await statusOf('Mine')).toBe(401);
    expect(await (await send('tools/list')).text()).not.toContain('securitySchemes');
  });

  test('must name tool sets', () => {
    const start = () => createHandler({ tools, endpoint: 'https://api.example', auth: options.auth });
    expect(start).toThrow('"chatgpt", which is not among `toolSets`');
  });
});
