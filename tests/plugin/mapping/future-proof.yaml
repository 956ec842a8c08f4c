# Output enums and unions open up. Inputs stay closed, and known members stay checked.
schema: |
  enum Format { PAPER, AUDIO }
  type Book { pages: Int! }
  type Film { minutes: Int! }
  union Item = Book | Film
  type Query { format(like: Format): Format!, item: Item }
operations: |
  query shelf($like: Format) {
    format(like: $like)
    item { __typename ... on Book { pages } ... on Film { minutes } }
  }
config: { futureProof: true }
variables:
  accept: [{ like: PAPER }]
  refuse: [{ like: HOLOGRAM }]
result:
  accept:
    - { format: AUDIO, item: { __typename: Book, pages: 1 } }
    - { format: AUDIO, item: { __typename: "%other" } }
  acceptAtRunTime:
    - { format: HOLOGRAM, item: null }
    - { format: PAPER, item: { __typename: Game } }
  refuse:
    - { format: 1, item: null }
    - { format: PAPER, item: { __typename: Book } }
    - { format: PAPER, item: { __typename: Book, pages: many } }
    - { format: PAPER, item: {} }
