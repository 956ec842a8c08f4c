import { createHandler, type ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { command, run } from '../cli/command.js';
import { CONFIG, createShelf } from '../cli/dev-session.js';
import { connect, MODERN, rawRequest, toolNames } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { startBackend } from '../support/backend.js';
import { ANY_ANSWER, generateNotes } from './notes.js';

const { tools } = await generateNotes();
const claims = { sub: 'ann', email: 'ann@example.com', realm_access: { roles: ['staff'] } };
const localCaller = { scopes: ['notes:read', 'notes:write'], claims };

test('on loopback it has its scopes and claims and no others, and a request from afar gets nothing', async () => {
  const { endpoint, requests } = await startBackend(() => ANY_ANSWER);
  const { url, records, logged } = await startServer({ tools, endpoint, mutations: 'allow', localCaller });
  const client = await connect(MODERN, url);
  expect(await toolNames(client)).toEqual(['Motd', 'MyNotes']);
  expect(logged()).toMatch(/denied.*`localCaller`.*: Clear \(notes:delete\)\n/);
  await client.callTool({ name: 'MyNotes' });
  expect(requests).toMatchObject([{ variables: { owner: 'ann@example.com', roles: ['staff'] } }]);
  expect(records).toMatchObject([{ subject: 'ann' }]);
  expect((await fetch(url, rawRequest('tools/list', {}, { 'x-forwarded-for': '192.0.2.1' }))).status).toBe(403);
});

test.for<Partial<ServeOptions>>([
  { auth: { verify: () => undefined } },
  { allowUnauthenticated: true },
  { allowedHosts: 'any' },
  { allowedHosts: ['mcp.example'] },
  { allowedOrigins: ['https://app.example'] },
])('it is refused beside %j', async (options) => {
  const message = new RegExp(`\`localCaller\` .* cannot stand beside \`${Object.keys(options)[0]}\``);
  await expect(startServer({ localCaller, ...options })).rejects.toThrow(message);
});

test('a mounted handler refuses it', () => {
  const options = { tools, endpoint: 'http://127.0.0.1:1/graphql', localCaller };
  expect(() => createHandler(options)).toThrow('`localCaller` is an option of `serve` alone');
});

test('`dev` takes it from flags, on stdio', async () => {
  const { endpoint, requests } = await startBackend(() => ({ data: { notes: [] } }));
  const variables = Object.fromEntries(['owner', 'team', 'roles'].map((claim) => [claim, { from: { claim } }]));
  const project = createShelf({
    'codegen.yml': `${CONFIG}config: ${JSON.stringify({ tools: { Notes: { scopes: ['a', 'b', 'c'], variables } } })}`,
    'schema.graphql': 'type Query { notes(owner: String, team: Int, roles: [String!]): [String!] }',
    'operations/motto.graphql':
      'query Notes($owner: String, $team: Int, $roles: [String!]) { notes(owner: $owner, team: $team, roles: $roles) }',
  });
  const stated = ['owner=1.10', 'team=7', 'roles=["a=b"]'].flatMap((claim) => ['--claim', claim]);
  const args = ['dev', '--url', endpoint, '--dir', project.directory, '--scope', 'a b', '--scope', 'c', ...stated];
  await (await connect(MODERN, { script: command, args })).callTool({ name: 'Notes' });
  expect(requests).toMatchObject([{ variables: { owner: '1.10', team: 7, roles: ['a=b'] } }]);

  const { stderr } = await run(project.directory, ['dev', '--claim', 'sub']);
  expect(stderr).toContain('--claim takes NAME=VALUE');
});
