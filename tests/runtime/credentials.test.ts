import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import { type Caller, createRuntime, OperationError, type RuntimeOptions } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { allMcpTools, SearchPersonDocument } from '../../examples/clinic/dataspace-graphql.js';
import { nobodyFound } from './clinic-data.js';
import { HTTP_CLIENTS } from './http-clients.js';
import { replyJson, startApi } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const found = replyJson({ data: nobodyFound });

/** All that a log would print. */
const logged = (error: Error): string => inspect(error, { depth: null });

describe.each(HTTP_CLIENTS)('on a plain server of %s', (_, connect) => {
  const headers = { authorization: 'Bearer t0ken', cookie: 'id=1', 'x-tenant': 'north' };
  const auth = { token: 't0ken', clientId: 'desktop', scopes: ['read'] };

  test.each([{ claims: { sub: 'ann' } }, { sub: 'ann' }])(
    'a headers function gets the caller, from %j',
    async (extra) => {
      const callers: Caller[] = [];
      const { runtime, requests } = await setUp(found, {
        async headers(caller) {
          callers.push(caller);
          return { 'X-User': `${caller.claims?.sub}@${caller.headers?.get('x-tenant')}` };
        },
      });
      await (await connect(allMcpTools, runtime, { headers, auth: { ...auth, extra } }))('SearchPerson');
      expect(callers).toMatchObject([{ ...auth, claims: { sub: 'ann' } }]);
      expect(requests[0]?.headers['x-user']).toBe('ann@north');
    },
  );

  test.each([[undefined], [['X-Tenant', 'x-absent']]])('only the headers in %j go on', async (forwardHeaders) => {
    const { runtime, requests } = await setUp(found, { forwardHeaders });
    await (await connect(allMcpTools, runtime, { headers, auth }))('SearchPerson');
    const passedOn = Object.keys(requests[0]?.headers ?? {}).filter((name) => /^(x-|mcp-|auth|cookie)/.test(name));
    expect(passedOn).toEqual(forwardHeaders ? ['x-tenant'] : []);
  });
});

test('a hop-by-hop header is never forwarded, and a configured one beats a forwarded one', async () => {
  const sent = {
    connection: 'X-Hop',
    'x-hop': 'theirs',
    'proxy-authorization': 'theirs',
    te: 'theirs',
    upgrade: 'theirs',
    'content-length': '1',
    'x-role': 'theirs',
    'x-tenant': 'north',
  };
  const { execute, requests } = await setUp(found, {
    forwardHeaders: Object.keys(sent),
    headers: { 'X-Role': 'ours' },
  });
  await execute(SearchPersonDocument, {}, { caller: { headers: new Headers(sent) } });
  expect(requests[0]?.headers).toMatchObject({ 'x-role': 'ours', 'x-tenant': 'north' });
  expect(Object.values(requests[0]?.headers ?? {})).not.toContain('theirs');
});

describe('a headers function', () => {
  test.each<[string, RuntimeOptions['headers']]>([
    ['rejects', () => Promise.reject(new Error('the vault refused s3cret'))],
    ['throws', () => JSON.parse('s3cret')],
    ['gives a bad value', () => ({ authorization: 's3cret\r\nx-admin: 1' })],
    ['gives no object', () => 's3cret' as never],
  ])('that %s sends nothing and leaks nothing', async (_, headers) => {
    const { execute, requests } = await setUp(found, { headers });
    const error = await failure(execute(SearchPersonDocument));
    expect(error.kind).toBe('credentials');
    expect(logged(error)).not.toContain('s3cret');
    expect(requests).toEqual([]);
  });

  const commonJs: { OperationError: typeof OperationError } = createRequire(import.meta.url)(
    'graphql-codegen-mcp/runtime',
  );

  test.each([OperationError, commonJs.OperationError])('may throw an OperationError of either copy', async (Class) => {
    const error = new Class('credentials', 'Link your account first.');
    const { execute } = await setUp(found, { headers: () => Promise.reject(error) });
    await expect(execute(SearchPersonDocument)).rejects.toBe(error);
  });
});

describe('an echo', () => {
  const basic = { authorization: `Basic ${btoa('ann:s3cret')}` };

  test.each<[string, Record<string, string>, string]>([
    ['a whole header', { authorization: 'Bearer s3cret' }, 'Bearer s3cret'],
    ['a token without its scheme', { authorization: 'Bearer s3cret' }, 's3cret'],
    ['a URL-encoded key', { 'x-api-key': 's3cret/+=' }, 's3cret%2F%2B%3D'],
    ['a JSON-escaped key', { 'x-api-key': 's3cret"1' }, 's3cret\\"1'],
    ['a decoded password', basic, 's3cret'],
    ['one cookie', { cookie: 'lang=en; sid=s3cret-session' }, 's3cret-session'],
    ['a header of any name', { 'x-custom': 'a-longs3cret' }, 'a-longs3cret'],
    ["the caller's token", {}, 's3cret-of-caller'],
    ["a key in the endpoint's query", {}, 's3cret-in-url'],
  ])('of %s is redacted everywhere', async (_, headers, echo) => {
    const errors = [{ message: `Bad: ${echo}.`, path: [echo], extensions: { code: echo, seen: [{ [echo]: echo }] } }];
    const { endpoint } = await startApi(replyJson({ errors }, 401));
    const { execute } = createRuntime({ endpoint: `${endpoint}?key=s3cret-in-url`, headers: async () => headers });
    const error = await failure(execute(SearchPersonDocument, {}, { caller: { token: 's3cret-of-caller' } }));
    expect(error.message).toContain('Bad: [redacted].');
    expect(logged(error)).not.toContain('s3cret');
  });

  test('is redacted before a long message is cut', async () => {
    const errors = [{ message: `${'.'.repeat(490)}s3cret-and-much-more` }];
    const { execute } = await setUp(replyJson({ errors }), { headers: { 'x-api-key': 's3cret-and-much-more' } });
    expect(logged(await failure(execute(SearchPersonDocument)))).not.toContain('s3cret');
  });

  test('of a short, harmless value is left alone', async () => {
    const message = 'The user has 1 token, in application/json';
    const headers = { 'x-role': 'user', 'x-version': '1', 'x-api-key': 'k', accept: 'application/json' };
    const { execute } = await setUp(replyJson({ errors: [{ message }] }), { headers });
    expect((await failure(execute(SearchPersonDocument))).message).toContain(message);
  });

  /** What is left of a value that is sent under this name, as a header and in the URL, when the API quotes it. */
  async function echoed(name: string, value: string): Promise<unknown[]> {
    const { endpoint } = await startApi(replyJson({ errors: [{ message: `<${value}>` }] }));
    const places = [
      { endpoint, headers: { [name]: value } },
      { endpoint: `${endpoint}?${new URLSearchParams({ [name]: value })}` },
    ];
    const errors = await Promise.all(
      places.map((options) => failure(createRuntime(options).execute(SearchPersonDocument))),
    );
    return errors.map(({ message }) => /<(.*)>/.exec(message)?.[1]);
  }

  test.each([
    ['x-hasura-role', 'customer'],
    ['x-hasura-role', 'Administrator'],
    ['x-hasura-allowed-roles', '{customer,support_agent,warehouseManager,editor}'],
    ['x-auth-role', 'customer'],
    ['x-author', 'marketing'],
    ['x-passenger-count', '1'],
    ['x-use-auth', '1'],
    ['x-keyword', 'shoes'],
    ['x-access-level', 'strengths'],
    ['x-business-id', '4510123456'],
    ['x-auth-email', 'ann@example.com'],
    ['idempotency-key', 'order-17'],
    ['x-country-code', 'DE'],
    ['x-environment', 'PRODUCTION'],
    ['x-region', 'eu-west-1'],
    ['x-api-version', '2026-10-01'],
    ['apollographql-client-name', 'order-service'],
  ])('of the ordinary value in %s: %s is left alone', async (name, value) => {
    expect(await echoed(name, value)).toEqual([value, value]);
  });

  test.each([
    ['x-hasura-admin-secret', 'customer'],
    ['x-pwd', 'sunshine'],
    ['apiKey', 'sunshine'],
    ['x-api-key-2', 'sunshine'],
    ['x-session-id', 'sunshine'],
    ['code', 'k7Qw9zLp/2V+x4=='],
    ['x-auth-role', 'k7Qw9zLp2Vx4'],
    ['x-app', 'kQwZpLmVxTrbAeIoUnHs'],
    ['x-app', '6f1c2a9e-1b7d-4c55-9a0e-3d2f8b7c6a51'],
    ['x-upstream', 'Bearer sunshine'],
  ])('of the secret in %s: %s is redacted', async (name, value) => {
    expect(await echoed(name, value)).toEqual(['[redacted]', '[redacted]']);
  });

  test.each([
    ['/api/9f86d081884c7d659a2feaa0c55ad015/graphql', '/api/[redacted]/graphql'],
    ['/v2/sk_live_4eC39HqLyjWD-arj', '/v2/[redacted]'],
    ['/graphql;key=k7Qw9zLp2Vx4', '/graphql;key=[redacted]'],
    ['/graphql?k7Qw9zLp2Vx4', '/graphql?[redacted]'],
    ['/admin/api/2026-10/subgraphs/uniswap-v3/graphql.json', '/admin/api/2026-10/subgraphs/uniswap-v3/graphql.json'],
  ])('of the path %s is %s', async (path, shown) => {
    const { endpoint } = await startApi(replyJson({ errors: [{ message: `Nothing at ${path}.` }] }, 404));
    const { execute } = createRuntime({ endpoint: new URL(path, endpoint) });
    expect((await failure(execute(SearchPersonDocument))).message).toContain(`Nothing at ${shown}.`);
  });

  test("in a custom fetch's error is redacted in the cause", async () => {
    const fetch = (_: string, init: RequestInit) =>
      Promise.reject(new Error(`Failed: ${JSON.stringify(init.headers)}`));
    const { execute } = await setUp(found, { headers: { 'x-api-key': 's3cret' }, fetch, retries: 0 });
    const error = await failure(execute(SearchPersonDocument));
    expect(String(error.cause)).toContain('"x-api-key":"[redacted]"');
    expect(logged(error)).not.toContain('s3cret');
  });
});
