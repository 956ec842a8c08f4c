schema: |
  interface Node { id: ID! }
  interface Named implements Node { id: ID!, name: String! }
  type Person implements Named & Node { id: ID!, name: String!, age: Int! }
  type Shelf implements Named & Node { id: ID!, name: String! }
  type Loan implements Node { id: ID! }
  type Query { node: Node! }
operations: |
  query node {
    node { __typename ... on Named { name ... on Node { id ... on Person { age } ... on Loan { loan: id } } } }
  }
result:
  accept:
    - node: { __typename: Loan }
    - node: { __typename: Shelf, name: n, id: a }
    - node: { __typename: Person, name: n, id: a, age: 1 }
  refuse:
    - node: { __typename: Shelf, name: n }
    - node: { __typename: Person, name: n, id: a }
    - node: { __typename: Named, name: n, id: a }
