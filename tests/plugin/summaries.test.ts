// The description of a tool that has none of its own.
import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';

const schema = `
  type Book { id: ID, a: Int, b: Int, c: Int, d: Int, e: Int, f: Int, g: Int }
  type Edge { node: Book }
  type PageInfo { startCursor: String, endCursor: String, next: String }
  type Books { edges: [Edge], items: [Book], pageInfo: PageInfo, total: Int }
  input Options { take: Int, skip: Int }
  input LoanFilter { limit: Int, offset: Int, from: Int, before: String }
  input CardFilter { limit: Int, size: Int }
  input FindFilter { q: String, page: Int, per_page: Int }
  type Loans { items: [Book], nextPageOffset: Int }
  type Shelf { id: ID, books(first: Int, after: String): Books }
  scalar DateTime
  type Query {
    "The books in stock."
    books(first: Int, after: String, options: Options, page: Int): Books
    latest(last: Int, before: String): Books
    sold(limit: Int, after: DateTime, offset: Int): [Book]
    loans(filter: LoanFilter): Loans
    fines(first: Int, filter: LoanFilter): [Book]
    cards(filter: CardFilter): [Book]
    found(filter: FindFilter): [Book]
    holds(limit: Int, nextPageOffset: Int): Loans
    shelf(id: ID): Shelf
    getBookCount: Int
    newBooks(top: Boolean): [Book]
  }
  type ShelfMutation { "Makes a shelf." create(name: String): Shelf, sortAll: Boolean }
  type Mutation { addBook(limit: Int): Book, shelves: ShelfMutation }`;

test.each([
  ['mutation t { shelves { create(name: "A") { id } } }', 'Makes a shelf.\nReturns shelves.create: Shelf (id).'],
  ['mutation t { shelves { sortAll } }', 'Makes a change: shelves sort all.\nReturns shelves.sortAll: Boolean.'],
  [
    'query t($after: String) { books(after: $after) { items { id } pageInfo { next } } }',
    'The books in stock.\nReturns books.items: a list of Book (id).\nFor the next page, set after to books.pageInfo.next.',
  ],
  [
    'query t($n: Int, $before: String) { latest(last: $n, before: $before) { items { id } pageInfo { startCursor } } }',
    'Reads latest.\nReturns latest.items: a list of Book (id).\nPage size: n. For the next page, set before to latest.pageInfo.startCursor.',
  ],
  [
    'query t($after: DateTime, $offset: Int) { sold(after: $after, offset: $offset) { id } }',
    'Reads sold.\nReturns sold: a list of Book (id).\nFor the next page, raise offset by the page size.',
  ],
  [
    'query t($f: LoanFilter) { loans(filter: $f) { items { id } } }',
    'Reads loans.\nReturns loans.items: a list of Book (id).\nPage size: f.limit. For the next page, raise f.offset by the page size.',
  ],
  [
    'query t($n: Int, $at: Int) { loans(filter: { limit: $n, offset: $at }) { items { id } next: nextPageOffset } }',
    'Reads loans.\nReturns loans.items: a list of Book (id).\nPage size: n. For the next page, set at to loans.next.',
  ],
  [
    'query t($at: Int) { holds(nextPageOffset: $at) { items { id } nextPageOffset } }',
    'Reads holds.\nReturns holds.items: a list of Book (id).\nFor the next page, set at to holds.nextPageOffset.',
  ],
  [
    'query t($f: FindFilter) { found(filter: $f) { id } }',
    'Reads found.\nReturns found: a list of Book (id).\nPage size: f.per_page. For the next page, add 1 to f.page.',
  ],
  ['query t($f: CardFilter) { cards(filter: $f) { id } }', 'Reads cards.\nReturns cards: a list of Book (id).'],
  ['query t($f: LoanFilter) { fines(filter: $f) { id } }', 'Reads fines.\nReturns fines: a list of Book (id).'],
  [
    'query t($n: Int, $after: String) { shelf { id books(first: $n, after: $after) { items { a } pageInfo { endCursor } } } }',
    'Reads shelf.\nReturns shelf.books.items: a list of Book (a).\nPage size: n. For the next page, set after to shelf.books.pageInfo.endCursor.',
  ],
  ['query t { getBookCount }', 'Reads book count.\nReturns getBookCount: Int.'],
  [
    'mutation t($limit: Int) { addBook(limit: $limit) { id } }',
    'Makes a change: add book.\nReturns addBook: Book (id).',
  ],
  [
    'query t($top: Boolean) { n: getBookCount newBooks(top: $top) { id ...B } } fragment B on Book { id a b c d e f g }',
    'Reads book count.\nReads new books.\nReturns n: Int; newBooks: a list of Book (id, a, b, c, d, e and 2 more).',
  ],
  [
    'query t($n: Int, $from: String) { books(first: $n, after: $from) { edges { node { id } } pageInfo { end: endCursor } } }',
    'The books in stock.\nReturns books.edges.node: a list of Book (id).\nPage size: n. For the next page, set from to books.pageInfo.end.',
  ],
  [
    'query t($options: Options) { books(options: $options) { total items { id } } }',
    'The books in stock.\nReturns books.items: a list of Book (id).\nPage size: options.take. For the next page, raise options.skip by the page size.',
  ],
  [
    'query t($page: Int) { books(page: $page, first: 9) { items { id } } }',
    'The books in stock.\nReturns books.items: a list of Book (id).\nFor the next page, add 1 to page.',
  ],
  [
    'query t($after: String @mcpToolVariable(value: "a")) { books(after: $after) { total } }',
    'The books in stock.\nReturns books: Books (total).',
  ],
])('%s', async (operations, description) => {
  expect((await generate({ schema, operations })).tool('T').config.description).toBe(description);
});
