# A fragment on a union or a second interface adds only to the members that it covers.
schema: |
  interface Item { id: ID! }
  interface Priced { price: Float! }
  type Book implements Item & Priced { id: ID!, price: Float!, pages: Int! }
  type Film implements Item { id: ID!, minutes: Int! }
  type Game implements Item & Priced { id: ID!, price: Float! }
  type Song { seconds: Int! }
  union Media = Book | Film | Song
  type Query { item: Item!, book: Book }
operations: |
  query item {
    item { __typename id ...Length ...Price }
    book { id ...Length }
  }
  fragment Length on Media { ... on Book { pages } ... on Film { minutes } ... on Song { seconds } }
  fragment Price on Priced { price }
result:
  accept:
    - { item: { __typename: Book, id: a, pages: 1, price: 1 }, book: { id: a, pages: 1 } }
    - { item: { __typename: Film, id: a, minutes: 1 }, book: null }
    - { item: { __typename: Game, id: a, price: 1 }, book: null }
  refuse:
    - { item: { __typename: Book, id: a, pages: 1 }, book: null }
    - { item: { __typename: Book, id: a, minutes: 1, price: 1 }, book: null }
    - { item: { __typename: Film, minutes: 1 }, book: null }
    - { item: { __typename: Song, id: a, seconds: 1 }, book: null }
    - { item: { __typename: Game, id: a, price: 1 }, book: { id: a, minutes: 1 } }
