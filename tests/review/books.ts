import type { Sources } from './contracts.js';

export const books: Sources = {
  schema: `
    scalar DateTime
    enum Genre { CRIME HISTORY }
    input Filter { and: [Filter!] not: Filter title: Text author: Text since: DateTime }
    input Text { eq: String like: String }
    type Book { id: ID! title: String! price: Float genre: Genre }
    type Film { id: ID! minutes: Int }
    type Song { id: ID! }
    union Item = Book | Film
    type Query { books(genre: Genre, filter: Filter, first: Int, shop: ID): [Book!]! items: [Item!]! }
    type Mutation { deleteBook(id: ID!): Boolean }`,
  operations: `
    # Find books
    query findBooks($genre: Genre, $filter: Filter, $first: Int = 10, $shop: ID) {
      books(genre: $genre, filter: $filter, first: $first, shop: $shop) { id title }
    }
    # List items
    query items { items { __typename ...Paper ... on Film { minutes } } }
    fragment Paper on Book { genre }`,
};

export const deleteBook = '\nmutation deleteBook($id: ID!) { deleteBook(id: $id) }';

/** Replaces each key wherever the schema or the operations have it. */
export function edited(replacements: Record<string, string>): Sources {
  return Object.entries(replacements).reduce((sources, [from, to]) => {
    if (!(sources.schema + sources.operations).includes(from)) throw new Error(`Nothing to replace: ${from}`);
    return { schema: sources.schema.replaceAll(from, to), operations: sources.operations.replaceAll(from, to) };
  }, books);
}

export const configured = (findBooks: object): Sources => ({ ...books, config: { tools: { findBooks } } });
