# `__typename` is selected under an alias, in one member only, or under a condition.
schema: |
  type Book { pages: Int! }
  type Film { minutes: Int! }
  union Item = Book | Film
  type Query { aliased: Item, partly: Item, maybe: Item }
operations: |
  query items($on: Boolean!) {
    aliased { kind: __typename ...Size }
    partly { ... on Book { __typename } ...Size }
    maybe { __typename @include(if: $on) ...Size }
  }
  fragment Size on Item { ... on Book { pages } ... on Film { minutes } }
variables:
  accept: [{ on: true }, { on: false }]
result:
  accept:
    - { aliased: { kind: Film, minutes: 1 }, partly: { minutes: 1 }, maybe: { pages: 1 } }
    - { aliased: null, partly: { __typename: Book, pages: 1 }, maybe: { __typename: Film, minutes: 1 } }
  refuse:
    - { aliased: { kind: Film, pages: 1 }, partly: null, maybe: null }
    - { aliased: { __typename: Film, minutes: 1 }, partly: null, maybe: null }
    - { aliased: null, partly: { pages: 1 }, maybe: null }
    - { aliased: null, partly: null, maybe: { __typename: Film, pages: 1 } }
