import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CreateClinicDocument, SearchPersonDocument } from '../../examples/clinic/dataspace-graphql.js';
import { newClinic, nobodyFound } from './clinic-data.js';
import { inTurn, type Reply, replyJson } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const found = replyJson({ data: nobodyFound });
const drop: Reply = (response) => response.destroy();

function status(code: number, headers: Record<string, string> = {}): Reply {
  return (response) => response.writeHead(code, headers).end();
}

/** Gives the waits that the runtime has asked for, which then pass at once. */
function skipWaits(): number[] {
  const waits: number[] = [];
  const { setTimeout } = globalThis;
  const spy = vi.spyOn(globalThis, 'setTimeout').mockImplementation((callback, ms, ...rest) => {
    if (!/at sleep /.test(new Error().stack ?? '')) return setTimeout(callback, ms, ...rest);
    waits.push(ms as number);
    return setTimeout(callback);
  });
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => waits.reduce((sum, ms) => sum + ms, now()));
  onTestFinished(() => spy.mockRestore());
  onTestFinished(() => clock.mockRestore());
  return waits;
}

describe.each<[string, Reply]>([
  ['a dropped connection', drop],
  ['a body cut short', (response) => response.writeHead(200).write('{"data":', () => response.destroy())],
  ['429 with GraphQL errors', replyJson({ errors: [{ message: 'Slow down' }] }, 429)],
  ['a 403 with its quota used up', status(403, { 'x-ratelimit-remaining': '0' })],
  ['a 429 in the body of a 200', replyJson({ statusCode: 429 })],
  ['502', status(502)],
  ['503', status(503)],
  ['504', status(504)],
])('after %s', (_, fault) => {
  test('a query is sent again, unchanged', async () => {
    const headers = vi.fn(() => ({ 'x-api-key': 'k' }));
    const { execute, requests } = await setUp(inTurn(fault, found), { headers });
    expect(await execute(SearchPersonDocument)).toEqual(nobodyFound);
    expect(requests).toEqual([requests[0], requests[0]]);
    expect(headers).toHaveBeenCalledOnce();
  });

  test('a mutation is not', async () => {
    const { execute, requests } = await setUp(fault, { mutations: 'allow', retries: 5 });
    await failure(execute(CreateClinicDocument, newClinic));
    expect(requests).toHaveLength(1);
  });
});

describe('a mutation', () => {
  test.each([421, 401, 307])('is sent once, with its length, and fails with the status %d', async (code) => {
    const { execute, requests } = await setUp(status(code, { location: '/graphql' }), { mutations: 'allow' });
    const variables = { input: { ...newClinic.input, name: 'Тверь'.repeat(50_000) } };
    expect(await failure(execute(CreateClinicDocument, variables))).toMatchObject({ kind: 'http', status: code });
    const length = String(Buffer.byteLength(JSON.stringify(requests[0]?.body)));
    expect(requests).toMatchObject([{ headers: { 'content-length': length }, body: { variables } }]);
  });

  test('reaches the fetch option as a string', async () => {
    const own = vi.fn(fetch);
    const { execute, requests } = await setUp(status(500), { mutations: 'allow', fetch: own });
    await failure(execute(CreateClinicDocument, newClinic));
    expect(own.mock.calls[0]?.[1]?.body).toBe(JSON.stringify(requests[0]?.body));
  });

  test('can be read as text by what replaces the global fetch', async () => {
    const spy = vi.spyOn(globalThis, 'fetch');
    onTestFinished(() => spy.mockRestore());
    const { execute, requests } = await setUp(status(500), { mutations: 'allow' });
    await failure(execute(CreateClinicDocument, newClinic));
    expect(String(spy.mock.calls[0]?.[1]?.body)).toBe(JSON.stringify(requests[0]?.body));
  });
});

test.each([400, 401, 404, 500])('a query is not sent again after %d', async (code) => {
  const { execute, requests } = await setUp(inTurn(status(code), found));
  expect(await failure(execute(SearchPersonDocument))).toMatchObject({ status: code });
  expect(requests).toHaveLength(1);
});

test.each<[string, Reply, string]>([
  ['a status', status(504), 'HTTP 504'],
  ['no answer', drop, 'in 3 attempts; the last status was HTTP 503'],
])('after two retries that end in %s, the error gives the last status', async (_, last, text) => {
  const { execute, requests } = await setUp(inTurn(status(502), status(503), last, found));
  expect((await failure(execute(SearchPersonDocument))).message).toContain(text);
  expect(requests).toHaveLength(3);
});

test('the deadline covers retries', async () => {
  const { execute } = await setUp(
    inTurn(status(503), () => {}),
    { timeoutMs: 2000 },
  );
  expect((await failure(execute(SearchPersonDocument))).message).toMatch(/timed out.*the last status was HTTP 503/);
});

test('waits start under 500 ms, and double up to 5 s', async () => {
  const waits = skipWaits();
  const { execute } = await setUp(status(503), { retries: 7 });
  await failure(execute(SearchPersonDocument));
  const longest = [250, 500, 1000, 2000, 4000, 5000, 5000];
  expect(waits).toEqual(longest.map((most) => expect.toSatisfy((ms: number) => ms >= most / 2 && ms <= most)));
});

test.each<[string, number, number]>([
  ['7', 7000, 7000],
  [new Date(Date.now() + 3_600_000).toUTCString(), 3_000_000, 3_600_000],
  ['soon', 125, 250],
])('Retry-After: %s sets the wait', async (header, least, most) => {
  const waits = skipWaits();
  const { execute } = await setUp(inTurn(status(429, { 'retry-after': header }), found), { timeoutMs: 7_200_000 });
  await execute(SearchPersonDocument);
  expect(waits).toEqual([expect.toSatisfy((ms: number) => ms >= least && ms <= most)]);
});

test('a Retry-After past the deadline ends the call, and is passed on as advice', async () => {
  const { execute, requests } = await setUp(status(429, { 'retry-after': '120' }));
  expect((await failure(execute(SearchPersonDocument))).message).toContain('HTTP 429. Try again in 120 s');
  expect(requests).toHaveLength(1);
});

test.each([
  [403, { message: 'You are over the rate limit' }],
  [200, { statusCode: 429 }],
])('a limit that comes as HTTP %d with %j blames neither credentials nor endpoint', async (code, body) => {
  const { execute } = await setUp(replyJson(body, code), { retries: 0 });
  expect((await failure(execute(SearchPersonDocument))).message).toMatch(/rate limit was reached.*Try again later\.$/s);
});

test.each([
  ['RATE_LIMITED', 'not-run'],
  ['INTERNAL_SERVER_ERROR', 'unknown'],
])('a write that meets a limit under the code %s is %s', async (code, verdict) => {
  const errors = [{ message: 'Too many requests', extensions: { code } }];
  const { execute } = await setUp(replyJson({ data: null, errors }), { mutations: 'allow' });
  expect(await failure(execute(CreateClinicDocument, newClinic))).toMatchObject({ verdict });
});
