# Only a variable makes a key optional. A literal settles it, and a default does not.
schema: |
  type Query { a: Int!, b: Int!, c: Int!, d: Int!, e: Int!, f: Int!, g: Int!, h: Int! }
operations: |
  query letters($on: Boolean!, $off: Boolean! = false) {
    a @include(if: true)
    b @skip(if: false)
    c @skip(if: true)
    d @include(if: $on)
    e @skip(if: $off)
    ... @include(if: $on) { f }
    ...G @skip(if: $on)
    h @include(if: $on) @skip(if: true)
  }
  fragment G on Query { g }
variables:
  accept: [{ on: true }, { on: false }, { on: true, off: true }, { on: false, off: true }]
result:
  accept:
    - { a: 1, b: 1, d: 1, e: 1, f: 1 }
    - { a: 1, b: 1, g: 1 }
  refuse:
    - { b: 1, g: 1 }
    - { a: 1, g: 1 }
    - { a: 1, b: 1, d: null, f: 1 }
    - { a: 1, b: 1, g: one }
