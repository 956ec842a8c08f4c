# One branch selects less of an object than another. It must not let a wrong value through as a key that was added.
schema: |
  type Team { id: ID!, size: Int! }
  type User { id: ID!, name: String, teams: [Team!], mentor: User }
  type Issue { author: User }
  type Pull { author: User }
  type Label { colour: String! }
  union Hit = Issue | Pull | Label
  type Query { hit: Hit! }
operations: |
  query hit {
    hit {
      ... on Issue { author { id teams { id } } }
      ... on Pull { author { ...Details } }
      ... on Label { colour }
    }
  }
  fragment Details on User { id name teams { id size } mentor { id } }
result:
  accept:
    - { hit: { colour: red } }
    - { hit: { author: null } }
    - { hit: { author: { id: u, teams: [{ id: t }] } } }
    - { hit: { author: { id: u, name: null, teams: [{ id: t, size: 2 }], mentor: { id: m } } } }
  acceptAtRunTime:
    - { hit: { author: { id: u, teams: null, added: 1 } } }
  refuse:
    - { hit: { author: { teams: null } } }
  refuseAtRunTime:
    - { hit: { author: { id: u, name: 1, teams: null, mentor: null } } }
    - { hit: { author: { id: u, name: n, teams: [{ id: t, size: big }], mentor: null } } }
    - { hit: { author: { id: u, name: n, teams: null, mentor: { id: 1 } } } }
