import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LightSignal } from '../../support/index.js';
import type { Caller } from '../operation/index.js';
import { readHttpAnswer } from './retry.js';
import { createTraffic } from './traffic.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

interface Reply {
  status?: number;
  headers?: Record<string, string>;
  json?: object;
}

const HOURLY_RESET = { status: 429, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '3600' } };
const user = (sub: string): Caller => ({ claims: { sub } });

/** An API that takes a second for each answer. `sentAt` is in whole seconds. */
function setUp(replies: Reply[]) {
  const traffic = createTraffic(64);
  const [start, sentAt] = [performance.now(), [] as number[]];
  async function attempt() {
    const { status = 200, headers = {}, json = {} } = replies[sentAt.length] ?? {};
    sentAt.push(Math.floor((performance.now() - start) / 1000));
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const body = JSON.stringify(json);
    return readHttpAnswer({ status, headers, body, tooLarge: false, isUtf8: true });
  }
  async function send(callers: Caller[], toolName = 'Op'): Promise<void> {
    const deadline = { signal: new LightSignal(), endsAt: Number.POSITIVE_INFINITY };
    const call = { operation: { toolName }, deadline, timeoutMs: 1, progress: { attempts: 0 } };
    const request = { body: '', retries: 0, account: 'shared', isPerCaller: false };
    const all = Promise.all(callers.map((caller) => traffic({ ...call, caller }, request, attempt)));
    await vi.runAllTimersAsync();
    await all;
  }
  return { send, sentAt };
}

test('Retry-After holds everyone for as long as it says', async () => {
  const { send, sentAt } = setUp([{ status: 429, headers: { 'retry-after': '3600' } }]);
  await send([user('a')]);
  await send([user('b'), user('c')]);
  expect(sentAt).toEqual([0, 3601, 3601]);
});

test('another sign holds for 10 s, lets one try, and doubles until one gets through', async () => {
  const { send, sentAt } = setUp([HOURLY_RESET, HOURLY_RESET, HOURLY_RESET]);
  await send([user('a')]);
  await send([...'bcdef'].map(user));
  expect(sentAt).toEqual([0, 11, 32, 73, 74, 74]);
});

test('calls that are refused together double nothing', async () => {
  const { send, sentAt } = setUp([HOURLY_RESET, HOURLY_RESET, HOURLY_RESET]);
  await send([...'abc'].map(user));
  await send([user('d')]);
  expect(sentAt).toEqual([0, 0, 0, 11]);
});

test.each([
  ['a shorter wait', { status: 429, headers: { 'ratelimit-reset': '3' } }, 4],
  ['no wait', { status: 429 }, 2],
  ['Retry-After: 0', { status: 429, headers: { 'retry-after': '0' } }, 1],
  ['no throttling', { status: 503 }, 1],
])('after an answer with %s', async (_, reply, second) => {
  const { send, sentAt } = setUp([reply]);
  await send([user('a')]);
  await send([user('b')]);
  expect(sentAt).toEqual([0, second]);
});

test("a limit on a field holds only that caller's operation", async () => {
  const errors = [{ path: ['sendCode'], extensions: { code: 'TOO_MANY_REQUESTS', retryAfter: 600 } }];
  const { send, sentAt } = setUp([{ json: { errors } }]);
  await send([user('a')]);
  await send([user('b')]);
  await send([user('a')], 'Other');
  await send([user('a')]);
  expect(sentAt).toEqual([0, 1, 2, 11]);
});
