# One member narrows a field that a fragment gives to all. The others may still be null there.
schema: |
  interface Item { title: String }
  interface Named { title: String }
  type Song implements Named { title: String }
  type Book implements Item & Named { title: String! }
  type Film implements Item & Named { title: String, minutes: Int! }
  type Query { item: Item! }
operations: |
  query item { item { ...Title ... on Film { minutes } } }
  fragment Title on Named { title }
result:
  accept:
    - { item: { title: t } }
    - { item: { title: null, minutes: 90 } }
  refuse:
    - { item: { title: 1, minutes: 90 } }
    - { item: { minutes: 90 } }
  refuseAtRunTime:
    - { item: { title: t, minutes: long } }
