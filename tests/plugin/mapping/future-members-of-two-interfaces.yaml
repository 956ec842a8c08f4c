# A narrowed field can hold future members of either interface, so two branches take names that they do not list.
schema: |
  interface Node { parent: Node }
  interface Named implements Node { parent: Node, name: String! }
  type Folder implements Node & Named { parent: Named, name: String! }
  type Drive implements Node { parent: Node }
  type Query { named: Named! }
operations: |
  query named { named { parent { __typename ... on Named { name } } } }
config: { futureProof: true }
result:
  accept:
    - { named: { parent: { __typename: Folder, name: n } } }
    - { named: { parent: { __typename: Drive } } }
  acceptAtRunTime:
    - { named: { parent: { __typename: Link, name: n } } }
    - { named: { parent: { __typename: Cloud } } }
  refuse:
    - { named: { parent: { __typename: Folder, name: 1 } } }
