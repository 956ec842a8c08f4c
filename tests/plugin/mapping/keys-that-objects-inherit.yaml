# Only own keys count. TypeScript sees the inherited ones too, so omitting them is checked at run time.
schema: |
  input Filter { constructor: String, toString: Int }
  type Team { constructor: String!, valueOf: Int!, hasOwnProperty: Boolean }
  type Query { team(filter: Filter, name: String): Team! }
operations: |
  query team($filter: Filter, $valueOf: String) {
    team(filter: $filter, name: $valueOf) { constructor valueOf hasOwnProperty }
  }
variables:
  accept:
    - { valueOf: a, filter: { constructor: b, toString: 1 } }
  acceptAtRunTime:
    - {}
    - filter: {}
  refuse:
    - valueOf: 1
    - { valueOf: a, filter: { constructor: 1, toString: 1 } }
    - { valueOf: a, isPrototypeOf: b }
result:
  accept:
    - team: { constructor: a, valueOf: 1, hasOwnProperty: null }
  refuse:
    - team: { valueOf: 1, hasOwnProperty: null }
    - team: { constructor: a, valueOf: 1 }
