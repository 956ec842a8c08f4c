import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readThrottling } from './throttling.js';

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
  expect(readThrottling(429, headers, undefined)).toMatchObject({ isThrottled: true, waitMs });
});

test.for([
  [{ extensions: { code: 'Rate limit exceeded' } }, true],
  [{ errorType: 'TooManyRequests' }, true],
  [{ extensions: { type: 'ratelimited' } }, true],
  [{ extensions: { code: 'RATE_LIMIT_INVALID' } }, false],
  [{ message: 'THROTTLED' }, false],
] as const)('whether the error %j means throttling: %s', ([error, isThrottled]) => {
  expect(readThrottling(200, {}, { errors: [null, error] }).isThrottled).toBe(isThrottled);
});
