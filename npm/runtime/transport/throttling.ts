// How APIs say "not now", with HTTP 429 and without it.

import { valueAt } from '../../support/index.js';
import type { AnswerHeaders, Throttling } from '../http/index.js';

const THROTTLED =
  /^((API|REQUEST|USER)_)?(THROTTL(ED|ING)|RATE_?LIMIT(ED|_?EXCEEDED|_?REACHED)?|TOO_?MANY_?REQUESTS)(_?ERROR|_?EXCEPTION)?$|^429$/i;
const RESET_HEADER = /^(x-)?rate-?limit(-.+)?-reset$/;

/** A reset header holds seconds to wait, or a time in seconds or milliseconds. Their sizes tell them apart. */
const LEAST_EPOCH_SECONDS = 1e9;
const LEAST_EPOCH_MS = 1e12;

export function readThrottling(status: number, headers: AnswerHeaders, json: unknown): Throttling {
  const errors = valueAt(json, ['errors']);
  const throttled: unknown[] = Array.isArray(errors) ? errors.filter(saysThrottled) : [];
  const retryAfter = headers['retry-after']?.toString();
  const isThrottled = status === 429 || throttled.length > 0 || (status === 403 && retryAfter !== undefined);
  const asked = retryAfter ? parseRetryAfter(retryAfter) : undefined;
  const waitMs = asked ?? (isThrottled ? (waitInBody(json, throttled[0]) ?? waitForReset(headers)) : undefined);
  const isWait = waitMs !== undefined && waitMs > 0;
  const isOfField = isThrottled && status !== 429 && !retryAfter && throttled.every(hasPath);
  return { isThrottled, waitMs: isWait ? waitMs : undefined, isRetryAfter: Number.isFinite(asked), isOfField };
}

function hasPath(error: unknown): boolean {
  return valueAt(error, ['path', 0]) !== undefined;
}

function saysThrottled(error: unknown): boolean {
  const places = [['extensions', 'code'], ['type'], ['errorType'], ['extensions', 'type'], ['extensions', 'errorType']];
  return places.some((place) => THROTTLED.test(String(valueAt(error, place)).replace(/[ -]/g, '_')));
}

/** The header is a number of seconds, or a date. */
function parseRetryAfter(header: string): number {
  return /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
}

/** In the error, or as the time that a bucket of points takes to refill. */
function waitInBody(json: unknown, error: unknown): number | undefined {
  const cost = (...path: string[]): number => Number(valueAt(json, ['extensions', 'cost', ...path]));
  const lacking = cost('requestedQueryCost') - cost('throttleStatus', 'currentlyAvailable');
  const seconds = [
    Number(valueAt(error, ['extensions', 'retryAfter'])),
    lacking / cost('throttleStatus', 'restoreRate'),
  ];
  const found = seconds.find(Number.isFinite);
  return found === undefined ? undefined : found * 1000;
}

/** An API may have several limits. Those that are used up decide, and if it does not say which, the nearest does. */
function waitForReset(headers: AnswerHeaders): number | undefined {
  const resets = Object.entries(headers).filter(
    ([name, value]) => RESET_HEADER.test(name) && Number.isFinite(Number(value)),
  );
  const usedUp = resets.filter(([name]) => headers[name.replace(/reset$/, 'remaining')] === '0');
  const waits = (some: typeof resets): number[] => some.map(([, value]) => untilReset(Number(value)));
  if (usedUp.length > 0) return Math.max(...waits(usedUp));
  return resets.length > 0 ? Math.min(...waits(resets)) : undefined;
}

function untilReset(value: number): number {
  if (value >= LEAST_EPOCH_MS) return value - Date.now();
  return value * 1000 - (value >= LEAST_EPOCH_SECONDS ? Date.now() : 0);
}
