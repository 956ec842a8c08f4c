import { expect, test } from 'vitest';
import * as z from 'zod/v4';
import { optionsObject, parseOptions, settled, wholeNumber, withoutEffect } from './options.js';

const listening = { host: z.string().default('localhost') };
const schema = optionsObject(
  {
    retries: wholeNumber(0, 9).default(2),
    mode: z.literal(['list', 'search', false]).optional(),
    key: settled((given: string, refuse) => {
      if (given.length < 4) throw refuse('is too short');
      return given.toUpperCase();
    }).optional(),
    groups: z.array(optionsObject({ confirm: z.boolean().optional() })).optional(),
  },
  withoutEffect(listening, 'needs `port`'),
);
const parse = (given: unknown) => parseOptions('start', schema, given);

test('gives settled values and defaults, also for an option that is set to undefined', () => {
  expect(parse({ key: 'word', retries: undefined, host: undefined })).toMatchObject({ key: 'WORD', retries: 2 });
});

test.each([
  [{ retries: 10 }, '`retries` must be a whole number from 0 to 9.'],
  [{ mode: 'lists' }, "`mode` must be 'list', 'search' or false."],
  [{ key: 'abc' }, '`key` is too short.'],
  [{ host: 'localhost' }, '`host` needs `port`.'],
  [{ retry: undefined }, '`retry` is not an option. The nearest is `retries`.'],
  [{ groups: [{}, { confirm: 'yes' }] }, 'groups[1].confirm must be true or false.'],
  [{ groups: [{ confirms: true }] }, 'groups[0]: `confirms` is not an option. The nearest is `confirm`.'],
  [null, 'the options must be an object.'],
])('%j is refused with its place and no value', (given, message) => {
  expect(() => parse(given)).toThrow(expect.objectContaining({ name: 'TypeError', message: `start: ${message}` }));
});

test('names every fault at once', () => {
  expect(() => parse({ retries: -1, mod: 1, kye: 1 })).toThrow(/^start: `retries`.*\nstart: `mod`.*\nstart: `kye`.*$/);
});
