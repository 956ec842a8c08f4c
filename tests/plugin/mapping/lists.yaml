# Nullability holds at each level, and a lone value is never taken for a list.
schema: |
  type Cell { value: Int! }
  type Query { grid(rows: [[Int!]]!, holes: [[Int]!]): [[Cell]!] }
operations: |
  query grid($rows: [[Int!]]!, $holes: [[Int]!]) { grid(rows: $rows, holes: $holes) { value } }
variables:
  accept:
    - { rows: [] }
    - { rows: [null, [], [1, 2]], holes: [[null, 1]] }
    - { rows: [], holes: null }
  refuse:
    - { rows: 1 }
    - { rows: [1] }
    - { rows: [[null]] }
    - { rows: [[[1]]] }
    - { rows: [], holes: [null] }
result:
  accept: [{ grid: null }, { grid: [[], [null, { value: 1 }]] }]
  refuse: [{ grid: [null] }, { grid: [{ value: 1 }] }, { grid: [[{ value: null }]] }]
