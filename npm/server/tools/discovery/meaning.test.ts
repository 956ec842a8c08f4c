import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sleep } from '../../../support/index.js';
import { createMeaningIndex, type Embed } from './meaning.js';

const KEYS = Array.from({ length: 70 }, (_, n) => String(n));
const working: Embed = async (texts) => texts.map((text) => [Math.cos(+text / 50), Math.sin(+text / 50)]);

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function start(embed: Embed) {
  const index = createMeaningIndex(embed, KEYS, String);
  /** The nearest key, `none` without a ranking, or `waiting` if the search is not over after this long. */
  return async (query: string, ms = 100): Promise<string | undefined> => {
    const found = index(query).then((scores) => (scores ? [...scores].sort((a, b) => b[1] - a[1])[0]?.[0] : 'none'));
    return Promise.race([found, vi.advanceTimersByTimeAsync(ms).then(() => 'waiting')]);
  };
}

test('texts are embedded once and in batches, however many searches run', async () => {
  const embed = vi.fn(working);
  const nearest = start(embed);
  expect(await Promise.all([nearest('7'), nearest('60')])).toEqual(['7', '60']);
  expect(await nearest('33')).toBe('33');
  expect(embed.mock.calls.map(([texts]) => texts.length)).toEqual([32, 32, 6, 1, 1, 1]);
});

test('after a failure, only the rest is embedded', async () => {
  const embed = vi.fn(working).mockImplementationOnce(working).mockRejectedValueOnce(new Error('down'));
  const nearest = start(embed);
  expect([await nearest('7'), await nearest('7')]).toEqual(['none', '7']);
  expect(embed.mock.calls.map(([texts]) => texts.length)).toEqual([32, 32, 32, 6, 1]);
});

test.for<[string, (texts: string[]) => unknown]>([
  ['nothing', () => undefined],
  ['too few vectors', () => []],
  ['text', (texts) => texts.map((text) => `vector ${text}`)],
  ['NaN', (texts) => texts.map(() => [Number.NaN, 1])],
  ['empty vectors', (texts) => texts.map(() => [])],
  ['uneven vectors', (texts) => texts.map((_, n) => Array(n + 1).fill(1))],
])('%s gives no ranking and one line of log, until it is mended', async ([, broken]) => {
  const embed = vi.fn(broken as Embed);
  const nearest = start(embed);
  expect([await nearest('7'), await nearest('7')]).toEqual(['none', 'none']);
  expect(console.error).toHaveBeenCalledOnce();
  embed.mockImplementation(working);
  expect(await nearest('7')).toBe('7');
});

test('stored vectors of the wrong length are replaced', async () => {
  const nearest = start(vi.fn(working).mockImplementationOnce(async (texts) => texts.map((text) => [+text, 1, 2])));
  expect([await nearest('7'), await nearest('7')]).toEqual(['none', '7']);
});

test('a call that hangs holds up one search, and is made again later', async () => {
  const hang = () => new Promise<never>(() => {});
  const nearest = start(vi.fn(working).mockImplementationOnce(hang));
  expect([await nearest('7', 20_001), await nearest('7', 251)]).toEqual(['none', 'none']);
  await vi.advanceTimersByTimeAsync(40_000);
  expect(await nearest('7')).toBe('7');
});

test('a search waits for slow batches while they keep coming', async () => {
  const nearest = start((texts) => new Promise((resolve) => setTimeout(() => resolve(working(texts)), 4000)));
  expect(await nearest('7', 17_000)).toBe('7');
});

test('a slow model goes on with its batches after the search has stopped waiting', async () => {
  const slow: Embed = (texts) => sleep(texts.length * 400).then(() => working(texts));
  const nearest = start(slow);
  expect(await nearest('7', 30_000)).toBe('none');
  await vi.advanceTimersByTimeAsync(30_000);
  expect(await nearest('7', 500)).toBe('7');
});
