# A member may narrow an interface's field. What is selected on the member has the narrower type.
schema: |
  interface Maker { name: String! }
  type Person implements Maker { name: String!, age: Int! }
  type Studio implements Maker { name: String!, founded: Int! }
  interface Item { title: String, maker: Maker }
  type Book implements Item { title: String!, maker: Person }
  type Film implements Item { title: String, maker: Maker }
  type Query { item: Item!, book: Book }
operations: |
  query item {
    item {
      __typename
      title
      maker { name ... on Studio { founded } }
      ... on Book { maker { age } }
    }
    book { title maker { __typename } }
  }
result:
  accept:
    - { item: { __typename: Book, title: t, maker: { name: n, age: 1 } }, book: null }
    - { item: { __typename: Film, title: null, maker: { name: n } }, book: null }
    - { item: { __typename: Film, title: t, maker: { name: n, founded: 1 } }, book: { title: t, maker: null } }
  refuse:
    - { item: { __typename: Book, title: t, maker: { name: n } }, book: null }
    - { item: { __typename: Book, title: t, maker: { age: 1 } }, book: null }
    - { item: { __typename: Film, title: t, maker: null }, book: { title: null, maker: null } }
    - { item: { __typename: Film, title: t, maker: null }, book: { title: t, maker: { __typename: Studio } } }
  refuseAtRunTime:
    - { item: { __typename: Film, title: t, maker: { name: n, founded: early } }, book: null }
