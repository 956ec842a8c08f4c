# A member that selects nothing must not let another member's wrong value through.
schema: |
  type Person { name: String! }
  type Book { pages: Int!, author: Person }
  type Film { minutes: Int! }
  union Item = Book | Film
  type Query { item: Item! }
operations: |
  query item { item { ... on Book { pages author { name } } } }
result:
  accept:
    - item: {}
    - item: { pages: 1, author: { name: a } }
  acceptAtRunTime:
    - item: { rank: 1 }
  refuse:
    - item: null
  refuseAtRunTime:
    - item: []
    - item: film
    - item: { pages: many, author: null }
    - item: { pages: 1, author: { name: 1 } }
