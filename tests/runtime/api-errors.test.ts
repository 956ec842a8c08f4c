import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { inTurn, type Reply, replyJson } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const { tool } = await generate({
  schema: 'type Query { names: [String], n: Int }',
  operations: 'query names { names n }',
});
const names = tool('Names');

async function textOf(body: object, options = {}): Promise<string> {
  const { callTool } = await setUp(replyJson(body), options);
  const { isError, content } = await callTool(names, {}, {});
  expect(isError).toBe(true);
  return content[0]?.text as string;
}

describe('the data that comes with errors', () => {
  const errors = [{ message: 'Not yours', path: ['n'] }];

  test('is shown, without a secret in it', async () => {
    const text = await textOf(
      { data: { names: ['a', 's3cret-key'], n: null }, errors },
      { headers: { 'x-api-key': 's3cret-key' } },
    );
    expect(text).toMatch(/- n: Not yours\nThe data that came with it: {"names":\["a","\[redacted\]"\],"n":null}$/);
  });

  test('is cut to the limit of a result, and says so', async () => {
    const text = await textOf({ data: { names: Array(500).fill('fern'), n: null }, errors }, { maxResultBytes: 400 });
    expect(text).toContain(`cut short: {"names":${JSON.stringify(Array(10).fill('fern'))},"n":null}`);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(400);
  });
});

describe('an error', () => {
  const shown = async (error: object) => (await textOf({ errors: [{ message: 'No', ...error }] })).split('\n- ')[1];

  test.each([
    [
      { code: 'BAD', userPresentableMessage: 'Too long', stacktrace: ['x'] },
      'No (BAD) {"userPresentableMessage":"Too long"}',
    ],
    [{ path: '$.args.name', internal: { statement: 'x', error: { message: 'y' } } }, 'No {"path":"$.args.name"}'],
    [
      { validation: { file: ['Too big'] }, file: '/var/www/A.php', trace: [{ line: 1 }] },
      'No {"validation":{"file":["Too big"]}}',
    ],
    [
      { exception: { detail: 'Key exists', query: 'with x as (y)', stack: 'z' } },
      'No {"exception":{"detail":"Key exists"}}',
    ],
    [{ why: ['Boom', '    at run (/srv/app.js:1:1)'] }, 'No {"why":["Boom"]}'],
  ])('with the extensions %j shows what explains it', async (extensions, expected) => {
    expect(await shown({ extensions })).toBe(expected);
  });

  test('shows a code that stands beside the extensions', async () => {
    expect(await shown({ type: 'NOT_FOUND' })).toBe('No (NOT_FOUND)');
  });

  test('with huge extensions keeps the short ones', async () => {
    const extensions = {
      ...Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`k${n}`, 'x'.repeat(5000)])),
      field: 'name',
    };
    const text = await shown({ extensions });
    expect(text).toContain('"field":"name"');
    expect(text?.length).toBeLessThan(1100);
  });

  test.each([
    ['TypeError: x is null\n    at Object.run (/srv/app.js:10:3)\n    at next', 'TypeError: x is null'],
    ['Boom\n    at run (node:internal/v8:10:3)', 'Boom'],
    ['Boom at Foo.bar [as baz] (/a/b.js:1:2)', 'Boom'],
    ['Boom\n    at async Promise.all (index 0)', 'Boom'],
    ['Boom\n    (shop 0.1.0) lib/shop/orders.ex:12: Shop.Orders.place/1', 'Boom'],
    ["Boom app/models/order.rb:12:in 'place'", 'Boom'],
    ['Failed: select id from users limit 1', 'Failed: [SQL]'],
    ['Failed at step (line:3)', 'Failed at step (line:3)'],
    ['Boom\n\tat com.shop.Orders.place(Orders.java:42)', 'Boom'],
    ['Boom\nTraceback (most recent call last):\n  File "/app/x.py", line 3', 'Boom'],
    ["undefined method\n/app/models/order.rb:12:in `place'", 'undefined method'],
    ['insert into "users" ("email") values ($1) - duplicate key', '[SQL] - duplicate key'],
    ['No such column (SQL: select * from users where id = 1)', 'No such column (SQL: [SQL]'],
    ['Failed: SELECT id\nFROM users', 'Failed: [SQL]'],
    [
      'Select a plan from the list, then update your settings',
      'Select a plan from the list, then update your settings',
    ],
    ['Cannot delete from a closed order at noon (12:30)', 'Cannot delete from a closed order at noon (12:30)'],
  ])('whose message is %j shows no insides', async (message, expected) => {
    expect(await shown({ message })).toBe(expected);
  });
});

describe('throttling without HTTP 429', () => {
  const reply =
    (status: number, headers: Record<string, string | number>, body: object): Reply =>
    (response) =>
      response.writeHead(status, headers).end(JSON.stringify(body));
  const cost = (restoreRate: number) => ({
    cost: { requestedQueryCost: 110, throttleStatus: { currentlyAvailable: 10, restoreRate } },
  });
  const coded = (code: string, more = {}) => [{ message: 'Slow down', extensions: { code, ...more } }];
  const spellings: [string, (seconds: number) => Reply][] = [
    ['a bucket of points', (s) => reply(200, {}, { errors: coded('THROTTLED'), extensions: cost(100 / s) })],
    [
      'a reset in seconds',
      (s) =>
        reply(
          200,
          { 'x-ratelimit-reset': Date.now() / 1000 + s },
          { errors: [{ type: 'RATE_LIMITED', message: 'x' }] },
        ),
    ],
    [
      'the reset of the limit that is used up',
      (s) =>
        reply(
          400,
          {
            'x-ratelimit-requests-reset': Date.now() + 9e6,
            'x-ratelimit-complexity-remaining': 0,
            'x-ratelimit-complexity-reset': Date.now() + s * 1000,
          },
          { errors: coded('RATELIMITED') },
        ),
    ],
    [
      'a wait in the error',
      (s) => reply(200, {}, { data: null, errors: coded('too-many-requests', { retryAfter: s }) }),
    ],
    ...['429', 'ThrottlingException', 'REQUEST_RATE_LIMITED'].map((code): [string, (seconds: number) => Reply] => [
      `the code ${code}`,
      (s) => reply(200, {}, { errors: coded(code, { retryAfter: s }) }),
    ]),
    ['a 403 with Retry-After', (s) => reply(403, { 'retry-after': s }, {})],
  ];

  test.each(spellings)('is retried, by %s', async (_, throttled) => {
    const { run, requests } = await setUp(inTurn(throttled(0.01), replyJson({ data: { names: [], n: 1 } })));
    expect(await run(names)).toEqual({ names: [], n: 1 });
    expect(requests).toHaveLength(2);
  });

  test.each(spellings)('names a wait that is past the deadline, by %s', async (_, throttled) => {
    const { run, requests } = await setUp(throttled(500));
    expect((await failure(run(names))).message).toMatch(/Try again in (49\d|500) s\.$/);
    expect(requests).toHaveLength(1);
  });

  test('is not inferred from a 403 with quota left', async () => {
    const { run, requests } = await setUp(reply(403, { 'x-ratelimit-remaining': 7 }, {}));
    expect((await failure(run(names))).message).toContain('credentials');
    expect(requests).toHaveLength(1);
  });
});

describe('a body', () => {
  const bytes =
    (status: number, ...chunks: Buffer[]): Reply =>
    (response) => {
      response.writeHead(status).write(chunks[0]);
      setTimeout(() => response.end(chunks[1]), 10);
    };
  const body = '{"data":{"names":["Besançon"],"n":1}}';

  test.each(['latin1', 'utf16le'] as const)('in %s is an error that says so', async (encoding) => {
    const { run } = await setUp(
      bytes(200, Buffer.from(`\uFEFF${body}`.slice(encoding === 'latin1' ? 1 : 0), encoding)),
    );
    expect(await failure(run(names))).toMatchObject({
      kind: 'response',
      message: expect.stringContaining('not UTF-8'),
    });
  });

  test('in UTF-8 may have a mark, and be split inside a character', async () => {
    const whole = Buffer.from(`\uFEFF${body}`);
    const { run } = await setUp(
      bytes(200, whole.subarray(0, whole.indexOf(0xa7)), whole.subarray(whole.indexOf(0xa7))),
    );
    expect((await run(names)).names).toEqual(['Besançon']);
  });

  test("of a proxy's error page is judged by its status", async () => {
    const { run, requests } = await setUp(bytes(503, Buffer.from('Dépassé', 'latin1')), { retries: 1 });
    expect(await failure(run(names))).toMatchObject({ kind: 'http', status: 503 });
    expect(requests).toHaveLength(2);
  });
});
