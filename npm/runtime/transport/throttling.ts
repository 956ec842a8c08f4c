// How APIs say "not now", with HTTP 429 and without it. crate/src/emit/python/support/throttling.py is its twin.

import { isObject, valueAt } from '../../support/index.js';
import type { AnswerHeaders, HttpAnswer, Throttling } from '../http/index.js';

const THROTTLED =
  /^((API|REQUEST|USER)_)?(THROTTL(ED|ING)|RATE_?LIMIT(ED|_?EXCEEDED|_?REACHED)?|TOO_?MANY_?REQUESTS)(_?ERROR|_?EXCEPTION)?$|^429$/i;
/** Where in an error a code or a status is written, and under which names. */
const CODE_HOLDERS = [
  [],
  ['error'],
  ['extensions'],
  ...['http', 'response', 'exception', 'originalError'].map((key) => ['extensions', key]),
];
const CODE_KEY = /^((error|status|http|http_?status)_?)?(code|type|status)$|^(error|classification)$/i;

/** A message may quote what the caller sent, so only the words before any quotation count. */
const LIMIT_REACHED =
  /^([^"'“`]|\b'\b)*\b(secondary rate|rate limit (exceeded|reached)|too many requests|status code 429)/i;
/** A 403 is either this or about credentials, so looser words are enough. But one may also refuse to change a limit. */
const IS_HELD = /rate[ _-]?limited|too many (requests|calls|attempts)|throttled|abuse detection/i;
const NAMES_LIMIT = /(?<![a-z])(rate|request|call|api|usage|hourly|daily)[ _-]?(limit|quota)|ratelimit|throttling/i;
const IS_OVER = /exceed|reach|exhaust|violat|trigger|blocked|\b(hit|over|past|due to|wait|later|slow|again)\b/i;
const MAX_SEARCHED_LENGTH = 2000;

/** GitHub asks for a minute after one of these, whatever its reset headers say. */
const SECONDARY_LIMIT = /secondary rate/i;
const SECONDARY_WAIT_MS = 60_000;

const REMAINING_HEADER = /^(x-)?rate-?limit(-.+)?-remaining\b/;
const RESET_HEADER = /^(x-)?rate-?limit(-.+)?-reset$/;

/** A reset header holds seconds to wait, or a time in seconds or milliseconds. Their sizes tell them apart. */
const LEAST_EPOCH_SECONDS = 1e9;
const LEAST_EPOCH_MS = 1e12;

export function readThrottling({ status, headers, body }: HttpAnswer, json: unknown): Throttling {
  const errors = valueAt(json, ['errors']);
  const hasData = isObject(valueAt(json, ['data']));
  // A body with no data may be an error itself.
  const throttled = [...(Array.isArray(errors) ? errors : [errors]), hasData ? undefined : json].filter(saysThrottled);
  const retryAfter = headers['retry-after']?.toString();
  const start = body.slice(0, MAX_SEARCHED_LENGTH);
  const isOfRequest =
    status === 429 ||
    (status === 403 && (retryAfter !== undefined || isUsedUp(headers))) ||
    (status === 200 && retryAfter !== undefined && !hasData && errors !== undefined) ||
    (status === 403 && throttled.length === 0 && !hasData && saysLimited(start));
  const isThrottled = isOfRequest || throttled.length > 0;

  const asked = retryAfter ? parseRetryAfter(retryAfter) : undefined;
  const inferred = (): number | undefined =>
    SECONDARY_LIMIT.test(start) ? SECONDARY_WAIT_MS : (waitInBody(json, throttled[0]) ?? waitForReset(headers));
  const waitMs = asked ?? (isThrottled ? inferred() : undefined);
  const isWait = waitMs !== undefined && waitMs > 0;
  const isOfField = isThrottled && !isOfRequest && !retryAfter && throttled.every(hasPath);
  return { isThrottled, waitMs: isWait ? waitMs : undefined, isRetryAfter: Number.isFinite(asked), isOfField };
}

function hasPath(error: unknown): boolean {
  return valueAt(error, ['path', 0]) !== undefined;
}

function saysThrottled(error: unknown): boolean {
  if (!error) return false;
  const message = isObject(error) ? error.message : error;
  if (typeof message === 'string' && LIMIT_REACHED.test(message.slice(0, MAX_SEARCHED_LENGTH))) return true;
  const isThrottledCode = ([key, value]: [string, unknown]): boolean =>
    CODE_KEY.test(key) && typeof value !== 'object' && THROTTLED.test(String(value).replace(/[ -]/g, '_'));
  return CODE_HOLDERS.some((place) => {
    const holder = valueAt(error, place);
    return isObject(holder) && Object.entries(holder).some(isThrottledCode);
  });
}

function saysLimited(body: string): boolean {
  // An API may report on its limits in every answer, under keys that name them.
  const words = body.replace(/"[\w-]+"\s*:(?!\s*true)/g, '');
  return IS_HELD.test(words) || (NAMES_LIMIT.test(words) && IS_OVER.test(words));
}

/** By a header of its own, or by the one `RateLimit` of the IETF's drafts. */
function isUsedUp(headers: AnswerHeaders): boolean {
  if (/\b(r|remaining)=0\b/.test(String(headers.ratelimit))) return true;
  return Object.entries(headers).some(([name, value]) => REMAINING_HEADER.test(name) && /^0(\.0+)?$/.test(`${value}`));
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
