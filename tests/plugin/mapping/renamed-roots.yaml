# Root types have any name, and the query type may come back inside a result.
schema: |
  schema { query: Reads, mutation: Writes }
  type Reads { count: Int! }
  type Query { decoy: Int }
  type Payload { query: Reads! }
  type Writes { reset: Payload! }
operations: |
  mutation reset { __typename reset { query { __typename count } } }
variables:
  refuseAtRunTime: [{ force: true }]
result:
  accept:
    - { __typename: Writes, reset: { query: { __typename: Reads, count: 0 } } }
  refuse:
    - { __typename: Mutation, reset: { query: { __typename: Reads, count: 0 } } }
    - { __typename: Writes, reset: { query: { __typename: Query, count: 0 } } }
