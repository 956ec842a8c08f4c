import { expect, test } from 'vitest';
import { createTextIndex } from './text-index.js';

const find = createTextIndex(() => [
  { name: 'IssueLabel', text: 'Gets a label of an issue' },
  { name: 'Issue', text: 'Gets one' },
  { name: 'ListHTTPHooks' },
  { name: 'FindClinic', text: 'Поиск клиники' },
  { name: 'FindBook', text: '图书馆的书' },
]);

test.for([
  ['get issue', 'Issue'],
  ['issuelabel', 'IssueLabel'],
  ['http', 'ListHTTPHooks'],
  ['clinik', 'FindClinic'],
  ['ПОИСК', 'FindClinic'],
  ['图书馆', 'FindBook'],
] as const)('%j finds %s first', async ([query, name]) => {
  expect((await find(query, () => true))[0]).toBe(name);
});

test('a hidden name is not found, even by itself', async () => {
  expect(await find('Issue', (name) => name !== 'Issue')).toEqual(['IssueLabel']);
});
