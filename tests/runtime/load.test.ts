import type { ServerResponse } from 'node:http';
import type { Caller, RuntimeOptions } from 'graphql-codegen-mcp/runtime';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CreateClinicDocument, SearchPersonDocument } from '../../examples/clinic/dataspace-graphql.js';

import { newClinic, nobodyFound } from './clinic-data.js';
import { inTurn, type Reply, replyJson } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const found = replyJson({ data: nobodyFound });

function wait(seconds: number | string, status = 429): Reply {
  return (response) => response.writeHead(status, { 'retry-after': String(seconds) }).end();
}

function user(sub: string, token = `token-of-${sub}`, iss = 'https://issuer.example'): Caller {
  return { token, claims: { iss, sub } };
}

/** An API that answers nothing until `open` is called, and then everything. */
async function setUpStalled(options: Partial<RuntimeOptions>) {
  const stalled: ServerResponse[] = [];
  let reply: Reply = (response) => void stalled.push(response);
  const api = await setUp((response) => reply(response), { mutations: 'allow', ...options });
  function open(first: Reply = found): void {
    reply = inTurn(first, found);
    for (const response of stalled) reply(response);
  }
  const search = (caller: Caller = {}, variables = {}) => api.execute(SearchPersonDocument, variables, { caller });
  const arrived = (count: number) => vi.waitFor(() => expect(api.requests).toHaveLength(count), 60_000);
  return { ...api, open, search, arrived };
}

/** Puts the runtime's clock forward. */
function skip(ms: number): void {
  const now = performance.now.bind(performance);
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + ms);
  onTestFinished(() => spy.mockRestore());
}

describe('maxConcurrency', () => {
  test('is 64, with 1,000 calls waiting, and the next is refused at once', async () => {
    const { search, open, arrived, execute, requests } = await setUpStalled({ timeoutMs: 120_000 });
    const calls = Array.from({ length: 1064 }, () => search());
    await arrived(64);
    const { kind, effect, message } = await failure(execute(CreateClinicDocument, newClinic));
    expect([kind, effect, requests.length]).toEqual(['busy', 'none', 64]);
    expect(message).toMatch(/too many calls are waiting for the API\. Nothing was sent\. Try again in \d+ s\.$/);
    open();
    expect(await Promise.all(calls)).toEqual(Array(1064).fill(nobodyFound));
  });

  test('callers take turns', async () => {
    const headers = ({ claims }: Caller) => ({ 'x-user': String(claims?.sub) });
    const { search, open, arrived, requests } = await setUpStalled({ maxConcurrency: 1, headers });
    const calls = [...'aaaabb'].map((name) => search(user(name)));
    await arrived(1);
    open();
    await Promise.all(calls);
    expect(requests.map((request) => request.headers['x-user']).join('')).toBe('aababa');
  });

  test('the bodies that wait are bounded in bytes', async () => {
    const { search, open, arrived, execute } = await setUpStalled({ maxConcurrency: 1 });
    const first = search();
    await arrived(1);
    const controller = new AbortController();
    const large = { input: { ...newClinic.input, name: 'я'.repeat(13 * 1024 * 1024) } };
    const waiting = failure(execute(CreateClinicDocument, large, { signal: controller.signal }));
    expect(await failure(execute(CreateClinicDocument, large))).toMatchObject({ kind: 'busy' });
    controller.abort();
    expect(await waiting).toMatchObject({ kind: 'cancelled', effect: 'none' });
    expect((await waiting).message).toContain('Nothing was sent');
    open();
    await first;
  });

  test('a mutation that times out in the queue says that nothing was sent', async () => {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    // The mutation begins first, so that its time is up first, and comes to the queue second.
    const headers = async ({ token }: Caller) => (token ? released.then(() => ({})) : {});
    const fetch = vi.fn(() => {
      release();
      return new Promise<Response>(() => {});
    });
    const { execute, search } = await setUpStalled({ maxConcurrency: 1, timeoutMs: 1500, headers, fetch });
    const mutation = failure(execute(CreateClinicDocument, newClinic, { caller: user('a') }));
    await failure(search());
    expect(await mutation).toMatchObject({ kind: 'timeout', effect: 'none' });
    expect((await mutation).message).toContain('Nothing was sent');
    expect(fetch).toHaveBeenCalledOnce();

    // That `fetch` never settles, and still its place comes free.
    fetch.mockResolvedValue(Response.json({ data: nobodyFound }));
    expect(await search()).toEqual(nobodyFound);
  });

  test('a call whose turn comes too late for an answer is not sent', async () => {
    const { search, open, arrived, execute, requests } = await setUpStalled({ maxConcurrency: 1, timeoutMs: 600_000 });
    const first = search();
    const second = failure(execute(CreateClinicDocument, newClinic));
    await arrived(1);
    skip(500_000);
    open();
    await first;
    expect(await second).toMatchObject({ kind: 'timeout', effect: 'none' });
    expect((await second).message).toContain('Nothing was sent. Try again in 60 s.');
    expect(requests).toHaveLength(1);
  });

  test('a pause between retries holds no place', async () => {
    const headers = ({ token = '' }: Caller) => ({ authorization: token });
    const { execute, requests } = await setUp(inTurn(wait(300), found), {
      maxConcurrency: 1,
      timeoutMs: 600_000,
      headers,
    });
    const controller = new AbortController();
    const paused = failure(execute(SearchPersonDocument, {}, { caller: user('a'), signal: controller.signal }));
    expect(await execute(SearchPersonDocument, {}, { caller: user('b') })).toEqual(nobodyFound);
    controller.abort();
    expect([(await paused).kind, requests.length]).toEqual(['cancelled', 2]);
  });

  test.each([0, 1.5, '8'])('refuses %j', async (maxConcurrency) => {
    await expect(setUp(found, { maxConcurrency } as object)).rejects.toThrow('maxConcurrency');
  });
});

describe("the API's wait", () => {
  /** The API tells the first caller to wait. Gives whether the second is held too. */
  async function isHeld(options: Partial<RuntimeOptions>, first: Caller, second: Caller): Promise<boolean> {
    const { execute, requests } = await setUp(inTurn(wait(60), found), options);
    await failure(execute(SearchPersonDocument, {}, { caller: first }));
    await execute(SearchPersonDocument, {}, { caller: second }).catch(() => {});
    return requests.length === 1;
  }

  test.each<[string, Reply]>([
    ['429', wait(60)],
    ['403', wait(60, 403)],
    ['503', wait(60, 503)],
    ['an error', replyJson({ errors: [{ message: 'x', extensions: { code: 'THROTTLED', retryAfter: 60 } }] })],
  ])('in %s holds the calls that follow, until it is over', async (_, throttled) => {
    const { execute, requests } = await setUp(inTurn(throttled, found), { mutations: 'allow', timeoutMs: 9000 });
    await failure(execute(SearchPersonDocument));
    const { kind, effect, message } = await failure(execute(CreateClinicDocument, newClinic));
    expect([kind, effect, requests.length]).toEqual(['busy', 'none', 1]);
    expect(message).toMatch(/the API has asked for a pause\. Nothing was sent\. Try again in \d\d s\.$/);
    skip(60_000);
    expect(await execute(SearchPersonDocument)).toEqual(nobodyFound);
  });

  test('that fits the deadline is waited out', async () => {
    const sentAt: number[] = [];
    const reply = inTurn(wait(0.3), found);
    const { execute } = await setUp(
      (response) => {
        sentAt.push(performance.now());
        reply(response);
      },
      { retries: 0 },
    );
    await failure(execute(SearchPersonDocument));
    expect(await execute(SearchPersonDocument)).toEqual(nobodyFound);
    const [first = 0, second = 0] = sentAt;
    expect(second - first).toBeGreaterThan(290);
  });

  test('holds the calls that are already queued, but not those of others', async () => {
    const headers = ({ token = '' }: Caller) => ({ authorization: token });
    const { search, open, arrived, requests } = await setUpStalled({ maxConcurrency: 1, headers });
    const calls = [...'aaab'].map((name) => search(user(name)).catch((error) => error.kind));
    await arrived(1);
    open(wait(60));
    expect(await Promise.all(calls)).toEqual(['http', 'busy', 'busy', nobodyFound]);
    expect(requests).toHaveLength(2);
  });

  test('for one field holds only its operation', async () => {
    const errors = [{ message: 'x', path: ['packet'], extensions: { code: 'RATE_LIMITED', retryAfter: 60 } }];
    const { execute } = await setUp(inTurn(replyJson({ errors }), found), { mutations: 'allow', timeoutMs: 9000 });
    await failure(execute(CreateClinicDocument, newClinic));
    expect(await failure(execute(CreateClinicDocument, newClinic))).toMatchObject({ kind: 'busy' });
    expect(await execute(SearchPersonDocument)).toEqual(nobodyFound);
  });

  test('holds everyone who shares the credentials', async () => {
    expect(await isHeld({ headers: { 'x-api-key': 'shared' } }, user('a'), user('b'))).toBe(true);
  });

  test.each<[string, Caller, boolean]>([
    ['a renewed token', user('a', 'renewed'), true],
    ['another user', user('b'), false],
    ["another issuer's user of that name", user('a', 'other', 'https://other.example'), false],
    ['a token of nobody known', { token: 'other' }, false],
  ])('with a token for each caller: %s', async (_, second, expected) => {
    const headers = ({ token }: Caller) => ({ authorization: `Bearer ${token}` });
    expect(await isHeld({ headers }, user('a'), second)).toBe(expected);
  });

  test('with a new value of a header in each call, holds all who are not signed in', async () => {
    expect(await isHeld({ headers: () => ({ 'x-stamp': crypto.randomUUID() }) }, {}, {})).toBe(true);
  });

  test.each([
    ['x-request-id', true],
    ['idempotency-key', true],
    ['x-api-key', false],
    ['cookie', false],
  ])('of one who is not signed in, with another value of %s: %s', async (name, expected) => {
    const caller = (value: string): Caller => ({ headers: new Headers({ [name]: value }) });
    expect(await isHeld({ forwardHeaders: [name] }, caller('one'), caller('two'))).toBe(expected);
    expect(await isHeld({ forwardHeaders: [name] }, caller('one'), caller('one'))).toBe(true);
  });
});
