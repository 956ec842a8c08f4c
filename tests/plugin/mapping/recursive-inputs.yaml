# Inputs that refer to themselves and to each other stay strict at every depth.
schema: |
  input AuthorWhere { name: String, books: BookWhere }
  input BookWhere { title: String, and: [BookWhere!], not: BookWhere, author: AuthorWhere }
  type Query { count(where: BookWhere!): Int! }
operations: |
  query count($where: BookWhere!) { count(where: $where) }
variables:
  accept:
    - where: {}
    - where: { and: [{ not: { author: { books: { and: [{ title: a }], not: null } } } }] }
  refuse:
    - { where: {}, were: {} }
    - where: { titel: a }
    - where: { and: [{ not: { author: { books: { name: a } } } }] }
    - where: { not: { not: { not: { not: { not: { not: { title: 1 } } } } } } }
    - where: { and: [null] }
result:
  accept: [{ count: 1 }]
