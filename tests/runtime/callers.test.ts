import type { Caller } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { HTTP_CLIENTS, textOf } from './http-clients.js';
import { replyJson } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const { tools, tool } = await generate({
  schema: `
    type Query { notes(owner: ID, org: String, roles: [String!], shard: Int, draft: Boolean, text: String): Int }
    type Mutation { erase: Int }
  `,
  operations: `
    query mine($owner: ID, $text: String) { notes(owner: $owner, text: $text) }
    query nested($org: String!, $roles: [String!]!) { notes(org: $org, roles: $roles) }
    query sharded(
      $org: String @mcpHeader(name: "X-Org")
      $shard: Int! @mcpHeader(name: "x-shard")
      $draft: Boolean! @mcpHeader(name: "x-draft")
    ) { notes(org: $org, shard: $shard, draft: $draft) }
    query guarded { notes }
    mutation erase { erase }
  `,
  config: {
    tools: {
      mine: { variables: { owner: { from: { claim: 'sub' } } } },
      nested: {
        variables: { org: { from: { claim: 'https://id.example/org' } }, roles: { from: { claim: 'realm.roles' } } },
      },
      guarded: { scopes: ['notes:read', 'notes:all'] },
    },
  },
});

const found = replyJson({ data: { notes: 1 } });
const ann: Caller = { claims: { sub: 'ann' } };
const withHeaders = (headers: Record<string, string>): Caller => ({
  headers: new Headers({ 'x-org': '7', 'x-shard': '7', 'x-draft': 'false', ...headers }),
});

describe('a bound variable', () => {
  test.each<[string, Caller, object]>([
    ['Mine', ann, { owner: 'ann' }],
    ['Nested', { claims: { 'https://id.example/org': 'a', realm: { roles: ['b'] } } }, { org: 'a', roles: ['b'] }],
    ['Sharded', withHeaders({}), { org: '7', shard: 7, draft: false }],
  ])('of %s is filled in, with its own type', async (name, caller, variables) => {
    const { run, requests } = await setUp(found);
    await run(tool(name), {}, { caller });
    expect(requests[0]?.body).toHaveProperty('variables', variables);
  });

  test.each<[string, Caller, RegExp]>([
    ['Mine', {}, /\$owner from the claim "sub".*is missing/],
    ['Mine', { claims: { sub: null } }, /"sub".*is missing/],
    ['Mine', { claims: { sub: { private: 1 } } }, /"sub".*is not valid \(expected string/],
    ['Sharded', { headers: new Headers() }, /the header "x-org", which is missing/i],
    ['Sharded', withHeaders({ 'x-org': '' }), /"x-org", which is missing/i],
    ['Sharded', withHeaders({ 'x-shard': '0x10' }), /"x-shard", which is not valid/],
    ['Sharded', withHeaders({ 'x-shard': '1.5' }), /"x-shard", which is not valid/],
    ['Sharded', withHeaders({ 'x-draft': 'null' }), /"x-draft", which is not valid/],
  ])('of %s fails the call for %j', async (name, caller, message) => {
    const { run, requests } = await setUp(found);
    const error = await failure(run(tool(name), {}, { caller }));
    expect(error).toMatchObject({ kind: 'binding', message: expect.stringMatching(message) });
    expect(requests).toEqual([]);
  });

  test('cannot be set through execute', async () => {
    const { run, requests } = await setUp(found);
    expect(await failure(run(tool('Mine'), { owner: 'bob' }, { caller: ann }))).toMatchObject({ kind: 'arguments' });
    expect(requests).toEqual([]);
  });
});

describe('scopes', () => {
  test.each<[Caller | undefined, string]>([
    [undefined, 'scopes are unknown'],
    [{ scopes: [] }, 'the scopes notes:all, notes:read,'],
    [{ scopes: ['notes:read'] }, 'the scope notes:all,'],
  ])('refuse %j', async (caller, text) => {
    const { run, allows, requests } = await setUp(found);
    const error = await failure(run(tool('Guarded'), {}, { caller }));
    expect(error).toMatchObject({ kind: 'scope', message: expect.stringContaining(text) });
    expect(allows(tool('Guarded').document.operation, caller)).toBe(false);
    expect(requests).toEqual([]);
  });

  test('and the mutation policy are what allows answers by', async () => {
    const caller = { scopes: ['notes:all', 'notes:read'] };
    const [denying, listing] = [await setUp(found), await setUp(found, { mutations: ['Erase', 'ByHand'] })];
    expect(denying.allows(tool('Guarded').document.operation, caller)).toBe(true);
    expect([denying, listing].map(({ allows }) => allows(tool('Erase').document.operation))).toEqual([false, true]);
    expect([denying, listing].map(({ allowsMutation }) => allowsMutation('ByHand'))).toEqual([false, true]);
  });
});

test.each(HTTP_CLIENTS)('a plain server of %s binds variables and checks scopes', async (_, connect) => {
  const { runtime, requests } = await setUp(found);
  const auth = { token: 't', clientId: 'c', scopes: ['notes:read'], extra: { sub: 'ann' } };
  const call = await connect(tools, runtime, { auth, headers: { 'x-org': 'a', 'x-shard': '2', 'x-draft': 'true' } });
  await call('Mine', { text: 'hi' });
  await call('Sharded');
  expect(textOf(await call('Mine', { owner: 'bob' }))).toContain('unknown key "owner"');
  expect(textOf(await call('Guarded'))).toContain('needs the scope notes:all');
  expect(requests).toMatchObject([
    { body: { variables: { text: 'hi', owner: 'ann' } } },
    { body: { variables: { org: 'a', shard: 2, draft: true } } },
  ]);
});
