# Only Non-Null without a default is required, and a default never makes a value nullable.
schema: |
  input Page { size: Int! = 20, cursor: String, order: String = "asc", shelf: ID! }
  type Query { count(text: String!, note: String, limit: Int!, offset: Int, page: Page): Int! }
operations: |
  query count($text: String!, $note: String, $limit: Int! = 10, $offset: Int = 0, $page: Page) {
    count(text: $text, note: $note, limit: $limit, offset: $offset, page: $page)
  }
variables:
  accept:
    - { text: "" }
    - { text: a, note: null, offset: null, page: null }
    - { text: a, note: b, limit: 0, offset: 5 }
    - { text: a, page: { shelf: s } }
    - { text: a, page: { shelf: s, size: 1, cursor: null, order: null } }
  refuse:
    - {}
    - { text: null }
    - { text: a, limit: null }
    - { text: a, page: {} }
    - { text: a, page: { shelf: s, size: null } }
result:
  accept: [{ count: 0 }]
  refuse: [{}, { count: null }]
