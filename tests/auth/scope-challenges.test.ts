import type { Client } from '@modelcontextprotocol/client';
import { completable, ResourceTemplate, requireScopes } from '@modelcontextprotocol/server';
import type { Registry } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { CLIENTS, connect, rawRequest } from '../server/clients.js';
import { createProject } from '../support/project.js';
import { challengeOf, post, SERVER_AUDIENCE, signWithKeyOf, startProvider, startServer } from './support.js';

const endpoint = 'http://127.0.0.1:1/graphql';
const scopeChallenge = requireScopes('payroll');
const read = ({ href }: URL) => ({ contents: [{ uri: href, text: 'salaries' }] });
const get = () => ({ messages: [{ role: 'user' as const, content: { type: 'text' as const, text: 'salaries' } }] });
const templateOf = (scheme: string, ids: string[]) =>
  new ResourceTemplate(`${scheme}://{id}`, {
    list: () => ({ resources: ids.map((id) => ({ name: id, uri: `${scheme}://${id}` })) }),
    complete: { id: () => ids },
  });

function register(server: Registry): void {
  server.registerResource('pay', 'notes://pay', { scopeChallenge }, read);
  server.registerResource('slips', templateOf('slips', ['salaries-of-vera']), { scopeChallenge }, read);
  const argsSchema = z.object({ who: completable(z.string(), () => ['salaries-of-boris']) });
  const renamed = server.registerPrompt('draft', { scopeChallenge, argsSchema }, get);
  // The SDK goes on serving it under both of these.
  for (const name of ['pay', 'wages']) renamed.update({ name });
  server.registerResource('late', 'notes://late', {}, read).update({ scopeChallenge, callback: read });
}

/** The ways in which a client got at something that is guarded. */
async function reached(client: Client): Promise<string[]> {
  const attempts = {
    resource: client.readResource({ uri: 'notes://pay' }),
    updated: client.readResource({ uri: 'notes://late' }),
    template: client.readResource({ uri: 'slips://any' }),
    prompt: client.getPrompt({ name: 'pay', arguments: { who: 'any' } }),
    list: client.listResources(),
    templateCompletion: client.complete({
      ref: { type: 'ref/resource', uri: 'slips://{id}' },
      argument: { name: 'id', value: '' },
    }),
    promptCompletion: client.complete({
      ref: { type: 'ref/prompt', name: 'pay' },
      argument: { name: 'who', value: '' },
    }),
  };
  const results = await Promise.allSettled(Object.values(attempts));
  return Object.keys(attempts).filter((_, index) => JSON.stringify(results[index]).includes('salaries'));
}

async function start(options: { register: typeof register; requiredScopes?: string[] }) {
  const provider = await startProvider();
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE, requiredScopes: options.requiredScopes };
  const url = await startServer({ tools: [], endpoint, auth, register: options.register });
  const sign = (scope: string) => signWithKeyOf(provider, { scope });
  const headersWith = async (scope: string) => ({ authorization: `Bearer ${await sign(scope)}` });
  return { url, sign, headersWith };
}

test.each(CLIENTS)('only a token with the scope reads, lists or completes what is guarded: %s', async (kind) => {
  const { url, headersWith } = await start({ register });
  expect(await reached(await connect(kind, url, { headers: await headersWith('payroll') }))).toHaveLength(7);
  expect(await reached(await connect(kind, url, { headers: await headersWith('notes') }))).toEqual([]);
});

test.each(CLIENTS)('with no `auth`, nobody does: %s', async (kind) => {
  const client = await connect(kind, await startServer({ tools: [], endpoint, register }));
  expect(await reached(client)).toEqual([]);
  await expect(client.readResource({ uri: 'notes://pay' })).rejects.toThrow('must set `auth`');
});

test.each(CLIENTS)('nor on stdio: %s', async (kind) => {
  const project = createProject({
    'server.mjs': `
      import { requireScopes } from '@modelcontextprotocol/server';
      import { serve } from 'graphql-codegen-mcp/server';
      const read = ({ href }) => ({ contents: [{ uri: href, text: 'salaries' }] });
      await serve({ tools: [], endpoint: '${endpoint}', register(server) {
        server.registerResource('pay', 'notes://pay', { scopeChallenge: requireScopes('payroll') }, read);
        server.registerResource('open', 'notes://open', {}, read);
      } });
    `,
  });
  const client = await connect(kind, { script: project.path('server.mjs') });
  await expect(client.readResource({ uri: 'notes://pay' })).rejects.toThrow('must set `auth`');
  expect((await client.readResource({ uri: 'notes://open' })).contents).toHaveLength(1);
});

test('the refusal is a challenge on which a client can step up, in both eras', async () => {
  const { url, sign, headersWith } = await start({ register, requiredScopes: ['mcp'] });
  const responses = [
    await post(url, await sign('mcp'), { method: 'resources/read', params: { uri: 'notes://pay' } }),
    await fetch(url, rawRequest('prompts/get', { name: 'pay' }, await headersWith('mcp'))),
  ];
  for (const response of responses) {
    expect(response.status).toBe(403);
    expect(challengeOf(response)).toMatchObject({
      error: 'insufficient_scope',
      scope: 'mcp payroll',
      resource_metadata: expect.stringContaining('/.well-known/oauth-protected-resource'),
    });
  }
});

test('a challenge that goes by the URI keeps back only what it guards', async () => {
  const { url, headersWith } = await start({
    register(server) {
      server.registerResource(
        'files',
        templateOf('files', ['menu', 'pay']),
        {
          scopeChallenge: (context) =>
            context.request.params?.uri === 'files://pay' ? scopeChallenge(context) : undefined,
        },
        read,
      );
    },
  });
  const client = await connect(CLIENTS[2], url, { headers: await headersWith('notes') });
  expect((await client.listResources()).resources).toMatchObject([{ uri: 'files://menu' }]);
  const ref = { type: 'ref/resource', uri: 'files://{id}' } as const;
  expect((await client.complete({ ref, argument: { name: 'id', value: '' } })).completion).toEqual({
    values: ['menu'],
  });
});
