// Processes on one real Valkey, which `store` names by its URL.
import { inspect } from 'node:util';
import { execa } from 'execa';
import { createHandler } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import { reloaded } from '../../npm/server/node/reload.js';
import { parseServeOptions } from '../../npm/server/options.js';
import { startValkey } from '../../scripts/support/valkey.js';
import { APPROVAL, failure, rawRequest, rawResult } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { eventually, startServer } from './servers.js';

/** The longest, so that a test stays within one. */
const windowMs = 2 ** 31 - 1;

notes.project.write({
  'sharing.mjs': `
    import { serve } from 'graphql-codegen-mcp/server';
    import { allMcpTools } from './tools.compiled.mjs';
    console.log((await serve({ tools: allMcpTools, port: 0, store: process.env.REDIS_URL, ...JSON.parse(process.argv[2]) })).url);
  `,
});

async function deploy(calls: number) {
  const [valkey, api] = [await startValkey(), await startNotesApi()];
  onTestFinished(valkey.stop);
  const confirming = { mutations: 'allow', confirm: true, confirmSecret: crypto.randomUUID() };
  const options = JSON.stringify({ endpoint: api.endpoint, rateLimit: { calls, windowMs }, ...confirming });

  async function start() {
    const child = execa(process.execPath, [notes.project.path('sharing.mjs'), options], {
      env: { REDIS_URL: valkey.url },
    });
    child.catch(() => {});
    onTestFinished(() => void child.kill('SIGKILL'));
    const { value: url } = await child.iterable()[Symbol.asyncIterator]().next();
    return (params: Record<string, unknown>) => rawResult(String(url), 'tools/call', params);
  }
  const [first, second] = await Promise.all([start(), start()]);

  async function answered(text: string, confirm: object = APPROVAL) {
    const add = { name: 'Add', arguments: { text } };
    return { ...add, inputResponses: { confirm }, requestState: (await first(add)).requestState };
  }
  return { valkey, api, first, second, answered };
}

test('a ticket is taken once across processes, and not at all while the store hangs or is gone', async () => {
  const { valkey, api, first, second, answered } = await deploy(1000);
  const elsewhere = await answered('elsewhere');
  expect(await second(elsewhere)).toMatchObject({ structuredContent: { add: 'elsewhere' } });
  expect(await first(elsewhere)).toMatchObject(failure('arrived twice.*was applied'));

  const texts = Array.from({ length: 10 }, (_, index) => String(index));
  for (const text of texts) {
    const copy = await answered(text);
    const results = await Promise.all([first(copy), second(copy), first(copy), second(copy)]);
    expect(results.filter(({ isError }) => !isError)).toHaveLength(1);
  }

  const no = await answered('declined', { action: 'decline' });
  await first(no);
  expect(await second({ ...no, inputResponses: { confirm: APPROVAL } })).toMatchObject({ isError: true });

  const [hung, gone] = [await answered('hung'), await answered('gone')];
  expect(valkey.command('CLIENT', 'PAUSE', '600000', 'WRITE')).toContain('OK');
  expect(await second(hung)).toMatchObject(failure('could not check.*was not run'));
  await valkey.stop();
  expect(await first(gone)).toMatchObject(failure('could not check.*was not run'));
  expect(api.requests.map(({ variables }) => variables.text)).toEqual(['elsewhere', ...texts]);
  expect(await first({ name: 'Echo' })).toMatchObject({ structuredContent: { echo: 'done' } });
});

test('processes share the rate limit, under a key that expires', async () => {
  const { valkey, api, first, second } = await deploy(10);
  const calls = [first, second].flatMap((call) => Array.from({ length: 9 }, () => call({ name: 'Echo' })));
  const refused = (await Promise.all(calls)).filter(({ isError }) => isError);
  expect(refused).toMatchObject(Array(8).fill(failure(/Nothing was sent. Try again in \d+ s/)));
  expect(api.requests).toHaveLength(10);

  const key = String(valkey.command('KEYS', '*')).trim();
  expect(key).toMatch(/^graphql-codegen-mcp:calls:[\da-f]{64}:\d+:\d+$/);
  expect(Number(valkey.command('PTTL', key))).toBeGreaterThan(0);
});

test('a password is sent and never shown, a lost connection is made again, and a stop closes it', async () => {
  const valkey = await startValkey();
  onTestFinished(valkey.stop);
  const password = 'p@ss/w:rd';
  valkey.command('ACL', 'SETUSER', 'mcp', 'on', `>${password}`, '~graphql-codegen-mcp:*', '+@all');
  const as = (secret: string) => `${valkey.url.replace('//', `//mcp:${encodeURIComponent(secret)}@`)}/2`;
  const connections = () => valkey.command('CLIENT', 'LIST')?.match(/user=mcp/g) ?? [];
  const counted = () => valkey.command('-n', '2', 'GET', String(valkey.command('-n', '2', 'RANDOMKEY')).trim())?.trim();

  const wrong = await startServer({ store: as('not-the-password') }).catch((error) => error);
  expect(inspect(wrong)).toContain('`store` cannot be used: WRONGPASS');
  expect(inspect(wrong)).not.toContain('not-the-password');

  const options = { store: as(password), rateLimit: { windowMs } };
  const { url, close, api, logged } = await startServer(options);
  await rawResult(url, 'tools/call', { name: 'Echo' });
  valkey.command('CLIENT', 'KILL', 'USER', 'mcp');
  await rawResult(url, 'tools/list');
  await rawResult(url, 'tools/call', { name: 'Echo' });
  expect([counted(), connections().length]).toEqual(['2', 1]);
  expect(logged()).not.toContain('store');
  await close();
  await eventually(() => expect(connections()).toEqual([]));

  const handler = createHandler({ tools: notes.tools, endpoint: api.endpoint, ...options });
  await handler(new Request('http://localhost/mcp', rawRequest('tools/call', { name: 'Echo' })));
  expect(counted()).toBe('3');

  await valkey.stop();
  await expect(startServer(options)).rejects.toThrow('`store` cannot be used: connect ECONNREFUSED');
});

test('a store that evicts keys cannot hold tickets', async () => {
  const valkey = await startValkey();
  onTestFinished(valkey.stop);
  const sharing = { store: valkey.url, confirmSecret: crypto.randomUUID() };
  valkey.command('CONFIG', 'SET', 'maxmemory-policy', 'volatile-lru');
  await startServer(sharing);
  valkey.command('CONFIG', 'SET', 'maxmemory', '100mb');
  await expect(startServer(sharing)).rejects.toThrow('it evicts keys (volatile-lru)');
  await startServer({ store: valkey.url });

  const api = await startNotesApi();
  const confirming = { tools: notes.tools, endpoint: api.endpoint, mutations: 'allow', confirm: true } as const;
  const handler = createHandler({ ...confirming, ...sharing, audit() {} });
  const call = async (params: Record<string, unknown>) =>
    (await (await handler(new Request('http://localhost/mcp', rawRequest('tools/call', params)))).json()).result;
  const add = { name: 'Add', arguments: { text: 'once' } };
  const approved = { ...add, inputResponses: { confirm: APPROVAL }, requestState: (await call(add)).requestState };
  expect(await call(approved)).toMatchObject({ isError: true });
  expect(api.requests).toEqual([]);
  valkey.command('CONFIG', 'SET', 'maxmemory-policy', 'noeviction');
  expect(await call(approved)).toMatchObject({ structuredContent: { add: 'once' } });
});

test('a reload refuses another URL, and takes the same one', () => {
  const first = { tools: [], endpoint: 'http://127.0.0.1:1/graphql', store: 'redis://127.0.0.1:1/1' };
  const reload = (store: string) => () => reloaded(first, parseServeOptions(first), { ...first, store });
  expect(reload('redis://127.0.0.1:1/2')).toThrow('`store` has changed');
  expect(reload(first.store)).not.toThrow();
});

test.for([
  'http://:hunter2@127.0.0.1',
  'redis://:hunter2#@127.0.0.1',
  'redis://:hunter2%ff@127.0.0.1',
  'redis://:hunter2@127.0.0.1/zero',
  'redis://127.0.0.1?password=hunter2',
  'hunter2',
])('the store %s stops start-up, and is not shown', async (store) => {
  const error = await startServer({ store }).catch((error) => error);
  expect(error.message).toContain('`store` must be a URL such as redis://');
  expect(inspect(error)).not.toContain('hunter2');
});
