import { expect, test } from 'vitest';
import { quote } from './next-steps.js';

test.each([
  ['zod@^4.2', `'zod@^4.2'`, '"zod@^4.2"'],
  ['{"id":"..."}', `'{"id":"..."}'`, String.raw`"{\"id\":\"...\"}"`],
])('%s is quoted for the shell of the system', (word, posix, windows) => {
  expect([quote(word, 'linux'), quote(word, 'win32')]).toEqual([posix, windows]);
});
