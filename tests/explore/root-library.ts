import { buildSchema, graphql } from 'graphql';
import { startBackend } from '../support/backend.js';

export const librarySdl = /* GraphQL */ `
  scalar Long
  scalar Day
  scalar JSON
  scalar Upload
  enum Genre { NOVEL POETRY }
  input Where { title: String, genre: Genre, since: Day, not: Where, constructor: String }
  input Lookup @oneOf { id: ID, isbn: String }
  type Metadata { source: String, raw: JSON }
  type Author { id: ID!, name: String!, best: Book }
  type Book {
    id: ID!
    title: String!
    rating: Float
    copies: Long
    tags: [String!]
    isbn: String @deprecated(reason: "Gone")
    excerpt(length: Int!): String
    metadata: Metadata
    author: Author
    admin: Mutation
  }
  type Studio { name: Int }
  type Film { id: ID!, title: String, author: Studio }
  union Work = Book | Film
  type BookEdge { cursor: String!, node: Book }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type BookConnection { totalCount: Int!, edges: [BookEdge!]!, pageInfo: PageInfo! }
  type Report { id: ID!, metadata: Metadata, results: [Book!]! }
  type Failure { message: String! }
  type BookPayload { book: Book, errors: [Failure!]! }
  type Query {
    "Finds a book"
    book(by: Lookup!): Book
    books("How many" first: Int! = 10, where: Where): BookConnection!
    report(fields: [String!]): Report
    works: [Work!]!
    count: Int!
    relay: Query!
    admin: Mutation
  }
  type Mutation {
    "Read-only and always allowed"
    book(title: String!, cover: Upload): BookPayload!
    scan(file: Upload!): Boolean
  }
  type Subscription { added: Book }
`;

const book = {
  __typename: 'Book',
  id: 'b1',
  title: 'Dune',
  rating: 4.5,
  copies: 3,
  metadata: { source: 'shelf' },
  author: { id: 'a1', name: 'Herbert' },
};

/** graphql-js behind a socket. It validates each document, so a call that succeeds sent a valid one. */
export function startLibrary() {
  const schema = buildSchema(librarySdl);
  const query = {
    book,
    books: ({ first }: { first: number }) => ({
      totalCount: first,
      edges: [{ cursor: 'c1', node: book }],
      pageInfo: { hasNextPage: false, endCursor: 'c1' },
    }),
    report: { id: 'r1', metadata: book.metadata, results: [book] },
    works: [book, { __typename: 'Film', id: 'f1', title: 'Alien', author: { name: 20 } }],
    count: 2,
  };
  const mutation = { book: ({ title }: { title: string }) => ({ book: { ...book, title }, errors: [] }) };
  return startBackend(({ query: source, variables: variableValues }) =>
    graphql({ schema, source, variableValues, rootValue: source.startsWith('mutation') ? mutation : query }),
  );
}
