// What a caller may give for a scalar that is mapped to `file`. No message quotes a file's content.
import { isMimeType, isObject, readBase64 } from '../../support/index.js';
import type { Problem } from './types.js';

export type GivenFile =
  { name: string; mimeType: string; text?: string; base64?: string; path?: undefined } | { path: string };

const FORMS = ['mimeType name text', 'base64 mimeType name', 'path'];
const MAX_NAME_LENGTH = 255;

export function fileProblems(value: unknown): Problem[] {
  const given = Object.entries(isObject(value) ? value : {}).filter(([, inner]) => inner !== undefined);
  const keys = given.map(([key]) => key).sort();
  if (!FORMS.includes(keys.join(' '))) {
    return [{ path: [], message: 'expected a file: { name, mimeType, text }, { name, mimeType, base64 } or { path }' }];
  }
  const at = (key: string, expected: string): Problem[] => [{ path: [key], message: `expected ${expected}` }];
  const [notText] = given.find(([, inner]) => typeof inner !== 'string') ?? [];
  if (notText) return at(notText, 'string');

  const { name, mimeType, base64 } = value as Partial<Record<string, string>>;
  if (name === undefined) return [];
  if (name === '' || name.length > MAX_NAME_LENGTH) return at('name', `1 to ${MAX_NAME_LENGTH} characters`);
  if (!isMimeType(mimeType)) return at('mimeType', 'a MIME type, such as text/csv');
  return base64 === undefined || readBase64(base64) ? [] : at('base64', 'base64. Give plain text as `text`');
}
