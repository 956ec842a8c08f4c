// A small API for the tests that need no schema of their own.

export const schema = /* GraphQL */ `
  "How a book is published."
  enum Format { PAPER AUDIO }
  enum Mood { CALM TENSE }
  input BookFilter { title: String, format: Format, or: [BookFilter!] }
  input ReviewFilter { mood: Mood }
  type Author { id: ID!, name: String! }
  type Book { id: ID!, "The title on the cover." title: String!, format: Format!, author: Author, sequel: Book }
  union Hit = Author | Book
  type Query {
    "Finds books."
    books(filter: BookFilter, first: Int): [Book!]!
    "Gets one book."
    book(id: ID!): Book
    "Searches everything."
    search(text: String!): [Hit!]!
    reviewCount(filter: ReviewFilter): Int!
  }
  type Mutation {
    "Adds a book."
    addBook(title: String!): Book!
  }
  type Subscription { bookAdded: Book! }
`;

export const searchBooks = `query searchBooks($filter: BookFilter, $first: Int! = 10) {
  books(filter: $filter, first: $first) { ...BookCard }
}
`;

export const getBook = `query getBook($id: ID!) {
  book(id: $id) { ...BookCard author { name } }
}
`;

export const addBook = `mutation addBook($title: String!) {
  addBook(title: $title) { id }
}
`;

export const bookCard = `fragment BookCard on Book { id title format }
`;

export const operations = [searchBooks, getBook, addBook, bookCard].join('\n');

export const toolNames = ['AddBook', 'GetBook', 'SearchBooks'];
