// People review the module in pull requests, so only a real change may show in it.
import { describe, expect, test } from 'vitest';
import { generate, type Input } from '../support/codegen.js';
import { addBook, bookCard, getBook, operations, schema, searchBooks } from './library.js';

const sourceOf = async (input: Partial<Input>) => (await generate({ schema, operations, ...input })).source;

describe('the bytes are the same', () => {
  const unsorted = { config: { sort: false } };

  test.each<[string, Partial<Input>]>([
    ['in another folder', {}],
    ['with the definitions reversed', { operations: bookCard + addBook + getBook + searchBooks }],
    [
      'across files',
      { operations: { 'a.graphql': getBook, 'b.graphql': bookCard + addBook, 'c.graphql': searchBooks } },
    ],
    [
      'in another order',
      { operations: { 'c.graphql': getBook, 'b.graphql': searchBooks, 'a.graphql': addBook + bookCard } },
    ],
    ['with an unused fragment', { operations: `${operations} fragment Unused on Author { name }` }],
    ['with a type that nothing reaches', { schema: `${schema} enum Aardvark { A }` }],
    ['with other spacing', { operations: operations.replaceAll(/\s+/g, ' ,\n ') }],
  ])('%s', async (_, input) => {
    expect(await sourceOf(input)).toBe(await sourceOf({}));
  });

  test('in any file order when the host does not sort', async () => {
    const files = Object.entries({ 'a.graphql': getBook, 'b.graphql': bookCard + addBook, 'c.graphql': searchBooks });
    const forwards = await sourceOf({ operations: Object.fromEntries(files), host: unsorted });
    expect(await sourceOf({ operations: Object.fromEntries(files.reverse()), host: unsorted })).toBe(forwards);
  });

  test.each([false, true])('with a fragment repeated, and skipDocumentsValidation %s', async (skip) => {
    const documents = { 'a.graphql': operations, 'b.graphql': bookCard.replaceAll(' ', '\n') };
    expect(await sourceOf({ operations: documents, config: { skipDocumentsValidation: skip } })).toBe(
      await sourceOf({}),
    );
  });

  const clean = {
    schema: `type Query {\n  """\n  Ищет книги.\n    本を探す 📚\n  """\n  find(text: String, note: String): Int\n}\n`,
    operations: [
      '# Поиск книг 📚',
      '# בשתי שורות',
      'query find(',
      '  # 検索語',
      '  $text: String',
      ') {',
      '  find(text: $text, note: """',
      '  один',
      '  два',
      '  """)',
      '}',
    ].join('\n'),
  };

  test.each<[string, (text: string) => string]>([
    ['a BOM', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['tabs', (text) => text.replaceAll(/^ {2}/gm, '\t')],
  ])('with %s, in any script', async (_, spoil) => {
    const source = await sourceOf(clean);
    expect(source).toContain('Поиск книг 📚');
    expect(await sourceOf({ schema: spoil(clean.schema), operations: spoil(clean.operations) })).toBe(source);
  });
});

describe('the lines of other operations stay', () => {
  /** The lines of `before` that `after` lacks, in order. */
  function lostLines(before: string, after: string): string[] {
    const remaining = after.split('\n');
    return before.split('\n').filter((line) => {
      const index = remaining.indexOf(line);
      if (index >= 0) remaining.splice(0, index + 1);
      return index < 0;
    });
  }

  // It sorts first and repeats the others' shapes, so it would shift numbered helpers and claim shared ones.
  const first = (selection: string) => `query aardvark { book(id: 1) { ${selection} } }\n`;

  test.each(['id', '...BookCard author { name }', 'author { name } sequel { id author { name } }'])(
    'beside one that selects %s',
    async (selection) => {
      const without = await sourceOf({});
      const lost = lostLines(without, await sourceOf({ operations: first(selection) + operations }));
      expect(lost.filter((line) => !line.includes('allMcpTools'))).toEqual([]);
    },
  );
});
