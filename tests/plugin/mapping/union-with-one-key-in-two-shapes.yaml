# With no `__typename`, a value must fit one member as a whole.
schema: |
  type Person { name: String! }
  type Studio { founded: Int! }
  type Book { maker: Person!, pages: Int! }
  type Film { maker: Studio!, minutes: Int! }
  union Item = Book | Film
  type Query { item: Item! }
operations: |
  query item { item { ... on Book { maker { name } pages } ... on Film { maker { founded } minutes } } }
result:
  accept:
    - item: { maker: { name: a }, pages: 1 }
    - item: { maker: { founded: 1 }, minutes: 1 }
  acceptAtRunTime:
    - item: { maker: { founded: 1, city: a }, minutes: 1, rank: 1 }
  refuse:
    - item: { maker: {}, pages: 1 }
    - item: { maker: { name: 1 }, pages: 1 }
    - item: { maker: { founded: 1 }, pages: 1 }
    - item: { maker: { name: a }, minutes: 1 }
