// A variable that feeds a filter is described by its column.
import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';

const schema = `
  input Text { "Contains the specified string." includes: String, equalTo: String, not: Text }
  input Range { start: String, end: String }
  input Dates { eq: String, between: Range }
  input Similar { to: String }
  input Many { some: BookFilter }
  input AuthorFilter { name: Text, books: Many, and: [AuthorFilter!], or: [AuthorFilter!] }
  input BookFilter {
    title: Text, blurb: Similar, sold: Dates, author: AuthorFilter, sequel: BookFilter, "The exact ISBN." isbn: String
    and: [BookFilter!], or: [BookFilter!], NOT: [BookFilter!]
  }
  input PlainFilter { title: Text }
  input Options { filter: PlainFilter }
  input Chapter { "Its heading." title: String, parts: [Chapter!] }
  input Lookup { "Exact match." exact: String }
  input Where { name: Lookup, AND: Where, OR: Where, NOT: Where }
  input FilterMatch { match: String }
  input AttributeFilter { name: FilterMatch }
  type Book { id: ID, similar(filter: BookFilter): [Book] }
  type Query { books(filter: BookFilter, options: Options, like: Chapter, where: Where, by: AttributeFilter): [Book] }`;

const CASES = [
  ['(filter: { title: { includes: $x } })', 'Filters by title (includes). Contains the specified string.'],
  [
    '(filter: { and: [{ sequel: { author: { name: { equalTo: $x } } } }] })',
    'Filters by sequel.author.name (equalTo).',
  ],
  ['(filter: { author: { books: { some: { blurb: { to: $x } } } } })', 'Filters by author.books.some.blurb (to).'],
  [
    '(filter: { or: [{ title: { includes: $x } }, { author: { name: { includes: $x } } }] })',
    'Filters by title, author.name (includes). Contains the specified string.',
  ],
  ['(filter: { title: { includes: $x }, blurb: { to: $x } })', 'Filters by title (includes), blurb (to).'],
  ['(filter: { NOT: [{ title: { includes: $x } }] })', 'Filters by title (not includes).'],
  ['(filter: { NOT: { title: { not: { equalTo: $x } } } })', 'Filters by title (equalTo).'],
  ['(filter: { sold: { between: { start: $x } } })', 'Filters by sold (between.start).'],
  ['(options: { filter: { title: { equalTo: $x } } })', 'Filters by title (equalTo).'],
  ['{ similar(filter: { title: { equalTo: $x } }) { id } } books', 'Filters similar by title (equalTo).'],
  ['(where: { OR: { NOT: { name: { exact: $x } } } })', 'Filters by name (not exact).'],
  ['(by: { name: { match: $x } })', 'Filters by name (match).'],
  ['(filter: { isbn: $x })', 'The exact ISBN.'],
  ['(like: { parts: [{ title: $x }] })', 'Its heading.'],
  ['(filter: { title: { includes: $x } }, like: { title: $x })', 'Its heading.'],
];

const { tool } = await generate({
  schema,
  operations: CASES.map(([use], index) => `query q${index}($x: String) { books ${use} { id } }`).join('\n'),
});

test.each(CASES.map(([use, description], index) => [use, description, index]))('books %s', (_, description, index) => {
  expect(tool(`Q${index}`).inputJsonSchema).toMatchObject({ properties: { x: { description } } });
});
