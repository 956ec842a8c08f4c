# Two fragments share a third, and all add to the same nested objects.
schema: |
  type City { name: String!, zip: Int! }
  type Person { id: ID!, name: String!, age: Int!, homes: [City!]! }
  type Book { id: ID!, author: Person }
  type Query { book: Book! }
operations: |
  query book { book { ...Left ...Right } }
  fragment Left on Book { ...Base author { name homes { name } } }
  fragment Right on Book { ...Base author { age homes { ...Zip } } }
  fragment Base on Book { id author { id } }
  fragment Zip on City { zip }
result:
  accept:
    - book: { id: b, author: null }
    - book: { id: b, author: { id: a, name: n, age: 1, homes: [{ name: c, zip: 1 }] } }
  refuse:
    - book: { author: null }
    - book: { id: b, author: { name: n, age: 1, homes: [] } }
    - book: { id: b, author: { id: a, age: 1, homes: [] } }
    - book: { id: b, author: { id: a, name: n, homes: [] } }
    - book: { id: b, author: { id: a, name: n, age: 1, homes: [{ name: c }] } }
    - book: { id: b, author: { id: a, name: n, age: 1, homes: [{ zip: 1 }] } }
