# A result has every selected key under its alias. Keys that the server adds are kept.
schema: |
  type Book { title(short: Boolean): String!, year: Int }
  type Query { book(id: ID!): Book }
operations: |
  query pair {
    __typename
    left: book(id: 1) { year: title(short: true) title: year }
    right: book(id: 2) { kind: __typename title title }
  }
result:
  accept:
    - { __typename: Query, left: { year: a, title: 1 }, right: { kind: Book, title: b } }
    - { __typename: Query, left: { year: a, title: null }, right: null }
  acceptAtRunTime:
    - { __typename: Query, left: { year: a, title: 1, __typename: Book }, right: null, cost: { points: 1 } }
  refuse:
    - { __typename: Query, left: null }
    - { __typename: Query, left: { year: a }, right: null }
    - { __typename: Query, left: { year: 1, title: a }, right: null }
    - { __typename: Query, left: null, right: { kind: Film, title: b } }
    - { __typename: Mutation, left: null, right: null }
