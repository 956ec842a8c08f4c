import { explorerTools, introspect, toolsFromSchema, toolsFromUrl } from 'graphql-codegen-mcp/explore';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { createHandler, defineTool, type Registry, serve } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { schema } from '../explore/library.js';

// Nothing is sent: each start fails first, and a handler waits for a request.
const endpoint = 'http://127.0.0.1:1/graphql';
const api = { tools: [], endpoint };
const auth = { issuer: 'http://127.0.0.1:1', audience: 'mcp' };
const client = { type: 'client-credentials', clientId: 'id', clientSecret: 'secret' };
const tool = { name: 'T', description: 'd', handler: () => '' };
const handler = (options: object) => createHandler(options as never);

const PLACES = {
  serve: (more: object) => serve({ ...api, port: 0, ...more }),
  'serve on stdio': (more: object) => serve({ ...api, ...more }),
  createHandler: (more: object) => handler({ ...api, ...more }),
  'beside groups': (more: object) => handler({ groups: [api], ...more }),
  'a group': (more: object) => handler({ groups: [api, { ...api, ...more }] }),
  auth: (more: object) => handler({ ...api, auth: { ...auth, ...more } }),
  upstreamAuth: (more: object) => handler({ groups: [{ ...api, upstreamAuth: { ...client, ...more } }], auth }),
  passthrough: (more: object) => handler({ ...api, auth, upstreamAuth: { type: 'passthrough', ...more } }),
  resource: (more: object) =>
    handler({
      ...api,
      register: (server: Registry) => server.registerResource('r', 'a://b', more, () => ({ contents: [] })),
    }),
  prompt: (more: object) =>
    handler({ ...api, register: (server: Registry) => server.registerPrompt('p', more, () => ({ messages: [] })) }),
  createRuntime: (more: object) => createRuntime({ endpoint, ...more }),
  defineTool: (more: object) => defineTool({ ...tool, ...more }),
  annotations: (annotations: object) => defineTool({ ...tool, annotations }),
  explorerTools: (more: object) => explorerTools(schema, more),
  toolsFromSchema: (more: object) => toolsFromSchema(schema, more),
  toolsFromUrl: (more: object) => toolsFromUrl(endpoint, more),
  introspect: (more: object) => introspect(endpoint, more),
};

type Place = keyof typeof PLACES;

const start = async (place: Place, more: object) => PLACES[place](more);

test.each<[Place, string, string]>([
  ['serve', 'confirms', 'confirm'],
  ['serve', 'alowedHosts', 'allowedHosts'],
  ['serve', 'timeout', 'timeoutMs'],
  ['serve on stdio', 'prot', 'port'],
  ['createHandler', 'Auth', 'auth'],
  ['createHandler', 'group', 'groups'],
  ['beside groups', 'comfirm', 'confirm'],
  ['a group', 'mutation', 'mutations'],
  ['auth', 'scopes', 'requiredScopes'],
  ['upstreamAuth', 'client_secret', 'clientSecret'],
  ['resource', 'scopeChalenge', 'scopeChallenge'],
  ['prompt', 'args', 'argsSchema'],
  ['createRuntime', 'timeOutMs', 'timeoutMs'],
  ['defineTool', 'scope', 'scopes'],
  ['annotations', 'readOnly', 'readOnlyHint'],
  ['explorerTools', 'records', 'record'],
  ['toolsFromSchema', 'excludes', 'exclude'],
  ['toolsFromUrl', 'headers', 'schemaHeaders'],
  ['introspect', 'headers', 'schemaHeaders'],
])('%s refuses %s, whatever its value, and names %s', async (place, wrong, right) => {
  const message = `\`${wrong}\` is not an option. The nearest is \`${right}\`.`;
  for (const value of [true, undefined]) await expect(start(place, { [wrong]: value })).rejects.toThrow(message);
});

test.each<[Place, string, string]>([
  ['beside groups', 'mutations', 'has no effect beside `groups`'],
  ['beside groups', 'headers', 'has no effect beside `groups`'],
  ['a group', 'auth', 'has no effect in a group'],
  ['createHandler', 'port', 'is an option of `serve` alone'],
  ['serve on stdio', 'host', 'needs `port`'],
  ['upstreamAuth', 'maxCachedTokens', "has no effect with the type 'client-credentials'"],
  ['passthrough', 'audience', "has no effect with the type 'passthrough'"],
  ['toolsFromSchema', 'schemaHeaders', 'is for introspection'],
])('%s refuses %s, which it would ignore', async (place, key, advice) => {
  await expect(start(place, { [key]: 'any' })).rejects.toThrow(`\`${key}\` ${advice}`);
});

test('every fault is named at once, with its place, and a misplaced option that is not set is none', async () => {
  await expect(start('a group', { confirms: true, prefx: 'a' })).rejects.toThrow(
    /groups\[1\]: `confirms`.*\n.*`prefx`/,
  );
  expect(await start('beside groups', { mutations: undefined, port: undefined })).toBeTypeOf('function');
});
