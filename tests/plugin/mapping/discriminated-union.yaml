schema: |
  type Book { pages: Int! }
  type Film { minutes: Int! }
  type Game { players: Int! }
  type Song { seconds: Int! }
  union Item = Book | Film | Game | Song
  type Query { item: Item! }
operations: |
  query item { item { __typename ... on Book { pages } ... on Film { minutes } } }
result:
  accept:
    - item: { __typename: Book, pages: 1 }
    - item: { __typename: Film, minutes: 1 }
    - item: { __typename: Game }
    - item: { __typename: Song }
  acceptAtRunTime:
    - item: { __typename: Game, rank: 1 }
  refuse:
    - item: { pages: 1 }
    - item: { __typename: Book }
    - item: { __typename: Book, minutes: 1 }
    - item: { __typename: Item }
    - item: { __typename: Play }
