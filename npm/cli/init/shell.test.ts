import { expect, test } from 'vitest';
import { enter, quote } from './shell.js';

test.each([
  ['zod@^4.2', `'zod@^4.2'`, '"zod@^4.2"'],
  ['{"id":"..."}', `'{"id":"..."}'`, String.raw`"{\"id\":\"...\"}"`],
  ['C:\\R&D tools\\', `'C:\\R&D tools\\'`, String.raw`"C:\R&D tools\\"`],
  ['a%PATH%b', `'a%PATH%b'`, '"a"^%"PATH"^%"b"'],
])('%s is quoted for the shell of the system', (word, posix, windows) => {
  expect([quote(word, 'linux'), quote(word, 'win32')]).toEqual([posix, windows]);
});

test('a folder on another drive is entered', () => {
  expect([enter('/srv/mcp', 'linux'), enter('D:\\mcp', 'win32')]).toEqual(['cd /srv/mcp', 'pushd "D:\\mcp"']);
});
