import { expect, test } from 'vitest';
import { isExempt } from './no-proxy.js';

test.each([
  ['https://api.corp.example', 'a.example, CORP.example', true],
  ['https://api.corp.example', '.corp.example', true],
  ['https://corp.example', '*.corp.example', true],
  ['https://api.corp.example', '*', true],
  ['https://api.corp.example', 'corp.example:443', true],
  ['https://api.corp.example:8443', 'corp.example:443', false],
  ['https://notcorp.example', 'corp.example', false],
  ['https://corp.example', ' , ', false],
  ['https://10.200.0.1', '10.0.0.0/8', true],
  ['https://11.0.0.1', '10.0.0.0/8', false],
  ['https://corp.example', '0.0.0.0/0', false],
  ['https://[fd00::7]', 'fd00::/8', true],
  ['https://[fe00::7]', 'fd00::/8 10.0.0.0/8', false],
  ['https://10.0.0.1', '10.0.0.0/33', false],
  ['https://[::1]:8443', '::1', true],
  ['https://[::1]:8443', '[::1]:8443', true],
])('%s under NO_PROXY=%s: %s', (url, noProxy, expected) => {
  expect(isExempt(new URL(url), noProxy)).toBe(expected);
});
