# A member added later still has the interface's own fields.
schema: |
  interface Item { id: ID! }
  type Book implements Item { id: ID!, pages: Int! }
  type Query { item: Item! }
operations: |
  query item { item { __typename id ... on Book { pages } } }
config: { futureProof: true }
result:
  accept:
    - item: { __typename: Book, id: a, pages: 1 }
  acceptAtRunTime:
    - item: { __typename: Game, id: a }
  refuse:
    - item: { __typename: Book, id: a }
    - item: { __typename: Game }
    - item: { __typename: Game, id: 1 }
