# A conditional spread neither weakens the plain one beside it nor changes the fragment elsewhere.
schema: |
  type Person { id: ID!, name: String! }
  type Query { first: Person!, second: Person!, third: Person! }
operations: |
  query people($on: Boolean!) {
    first { ...Name @include(if: $on) ...Name }
    second { id ...Name @include(if: $on) }
    third { ...Name }
  }
  fragment Name on Person { name }
variables:
  accept: [{ on: true }, { on: false }]
result:
  accept:
    - { first: { name: a }, second: { id: b }, third: { name: c } }
    - { first: { name: a }, second: { id: b, name: b }, third: { name: c } }
  refuse:
    - { first: {}, second: { id: b }, third: { name: c } }
    - { first: { name: a }, second: { id: b }, third: {} }
    - { first: { name: a }, second: { id: b, name: 1 }, third: { name: c } }
