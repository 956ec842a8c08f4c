schema: |
  input Range { from: Int!, to: Int }
  input Match @oneOf { id: ID, range: Range, any: [Match!] }
  input Only @oneOf { id: ID }
  type Query { count(match: Match!, only: Only): Int! }
operations: |
  query count($match: Match!, $only: Only) { count(match: $match, only: $only) }
variables:
  accept:
    - match: { id: a }
    - match: { any: [{ range: { from: 1, to: null } }, { any: [] }] }
    - { match: { id: a }, only: { id: b } }
    - { match: { id: a }, only: null }
  refuse:
    - match: {}
    - match: { id: null }
    - match: { id: a, range: { from: 1 } }
    - match: { id: a, range: null }
    - match: { id: a, other: 1 }
    - match: { any: [{ id: a, any: [] }] }
    - { match: { id: a }, only: {} }
result:
  accept: [{ count: 1 }]
