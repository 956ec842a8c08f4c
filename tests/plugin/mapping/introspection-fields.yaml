schema: |
  type Query { count: Int }
operations: |
  query describe($name: String!) {
    __schema { queryType { name } }
    __type(name: $name) { kind }
  }
variables:
  accept: [{ name: Query }, { name: Missing }]
result:
  accept:
    - { __schema: { queryType: { name: Query } }, __type: { kind: OBJECT } }
  refuse:
    - { __schema: null, __type: null }
    - { __schema: { queryType: { name: Query } }, __type: { kind: THING } }
