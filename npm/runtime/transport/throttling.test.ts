import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readThrottling } from './throttling.js';

function read(status: number, body: unknown, headers: Record<string, string> = {}) {
  const [text, json] = typeof body === 'string' ? [body, undefined] : [JSON.stringify(body), body];
  return readThrottling({ status, headers, body: text, tooLarge: false, isUtf8: true }, json);
}

const NOW = Date.UTC(2030, 0, 1);

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: NOW }));
afterEach(() => void vi.useRealTimers());

test.for<[string, Record<string, string>, number | undefined]>([
  ['Retry-After in seconds', { 'retry-after': '1.5' }, 1500],
  ['Retry-After as a date', { 'retry-after': new Date(NOW + 4000).toUTCString() }, 4000],
  ['a date that has passed', { 'retry-after': new Date(NOW - 4000).toUTCString() }, undefined],
  ['Retry-After before a reset', { 'retry-after': '2', 'ratelimit-reset': '9' }, 2000],
  ['a reset as seconds to wait', { 'ratelimit-reset': '9' }, 9000],
  ['a reset as a time in seconds', { 'x-ratelimit-reset': `${NOW / 1000 + 9}` }, 9000],
  ['a reset as a time in milliseconds', { 'x-rate-limit-reset': `${NOW + 250}` }, 250],
  ['the nearest of two resets', { 'x-ratelimit-a-reset': '9', 'x-ratelimit-b-reset': '3' }, 3000],
  [
    'the reset of the limit that is used up',
    { 'x-ratelimit-a-reset': '9', 'x-ratelimit-a-remaining': '0', 'x-ratelimit-b-reset': '3' },
    9000,
  ],
])('the wait is read from %s', ([, headers, waitMs]) => {
  expect(read(429, '', headers)).toMatchObject({ isThrottled: true, waitMs });
});

test.for([
  [{ extensions: { code: 'Rate limit exceeded' } }, true],
  [{ errorType: 'TooManyRequests' }, true],
  [{ extensions: { type: 'ratelimited' } }, true],
  [{ extensions: { code: 'RATE_LIMIT_INVALID' } }, false],
  [{ message: 'THROTTLED' }, false],
  [{ status: 429 }, true],
  [{ extensions: { statusCode: '429' } }, true],
  [{ extensions: { http: { status: 429 } } }, true],
  [{ extensions: { areaCode: 429, input: { code: 429 } } }, false],
  [{ message: "You've exceeded a secondary rate limit." }, true],
  [{ message: '429: Too Many Requests' }, true],
  [{ message: 'No ticket is titled "Too many requests"' }, false],
  ['API rate limit exceeded', true],
] as const)('whether the error %j means throttling: %s', ([error, isThrottled]) => {
  expect(read(200, { errors: [null, error] }).isThrottled).toBe(isThrottled);
});

test.for<[number, unknown, Record<string, string>, boolean]>([
  [403, '', { 'x-ratelimit-remaining': '0' }, true],
  [403, '', { 'x-ratelimit-remaining-minute': '0' }, true],
  [403, '', { ratelimit: '"default";r=0;t=30' }, true],
  [403, { message: 'Members only' }, { 'x-ratelimit-remaining': '10', ratelimit: 'remaining=10' }, false],
  [403, { error: { errors: [{ reason: 'userRateLimitExceeded' }] } }, {}, true],
  [403, 'You are over your rate limit.', {}, true],
  [403, { errors: [{ message: 'Not allowed to read rateLimit' }] }, {}, false],
  [403, { message: 'Request was throttled.' }, {}, true],
  [403, { error: 'Forbidden', message: 'Rate-limit hit' }, {}, true],
  [403, { error: { errors: [{ reason: 'dailyLimitExceeded' }] } }, {}, true],
  [403, { message: 'You have triggered an abuse detection mechanism.' }, {}, true],
  [403, { message: 'Storage quota exceeded' }, {}, false],
  [403, { message: 'Corporate limit exceeded' }, {}, false],
  [403, { message: 'Only an owner may edit rate limiting rules' }, {}, false],
  [403, { message: 'Missing scope rate_limit:write' }, {}, false],
  [403, { message: 'Members only', meta: { throttled: false, rate_limit: { exceeded: false } } }, {}, false],
  [200, { status_code: 429, errors: ['No points are left'] }, {}, true],
  [400, { error: { code: 429 } }, {}, true],
  [200, { errors: [{ message: 'Wait' }] }, { 'retry-after': '5' }, true],
  [200, { data: { status: 429, message: 'Too many requests' } }, { 'x-ratelimit-remaining': '0' }, false],
])('whether HTTP %d with %j and the headers %j is throttling: %s', ([status, body, headers, isThrottled]) => {
  expect(read(status, body, headers)).toMatchObject({ isThrottled, isOfField: false });
});

test('a secondary limit lasts a minute, and not until the reset of the first', () => {
  const headers = { 'x-ratelimit-remaining': '4000', 'x-ratelimit-reset': '3600' };
  expect(read(403, { message: 'You have exceeded a secondary rate limit' }, headers).waitMs).toBe(60_000);
});
