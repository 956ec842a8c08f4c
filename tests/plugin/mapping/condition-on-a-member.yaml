schema: |
  interface Item { id: ID! }
  type Book implements Item { id: ID!, pages: Int! }
  type Film implements Item { id: ID!, pages: Int! }
  type Query { item: Item! }
operations: |
  query item($on: Boolean!) {
    item { __typename ... on Book @include(if: $on) { pages } ... on Film { pages } }
  }
variables:
  accept: [{ on: true }, { on: false }]
result:
  accept:
    - item: { __typename: Book }
    - item: { __typename: Book, pages: 1 }
    - item: { __typename: Film, pages: 1 }
  refuse:
    - item: { __typename: Film }
    - item: { __typename: Book, pages: many }
