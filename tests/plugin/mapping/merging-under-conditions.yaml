# A field selected twice is required if either selection is. A subfield is required if it comes whenever its parent does.
schema: |
  type Person { id: ID!, name: String!, age: Int! }
  type Book { title: String!, author: Person!, editor: Person!, reader: Person! }
  type Query { book: Book! }
operations: |
  query book($more: Boolean!, $most: Boolean!) {
    book {
      title @include(if: $more)
      title
      author { id }
      author @include(if: $more) { name }
      editor @include(if: $more) { id }
      reader @include(if: $more) { name }
      ...Reader @include(if: $most)
    }
  }
  fragment Reader on Book { reader { age } author { age } }
variables:
  accept:
    - { more: false, most: false }
    - { more: true, most: false }
    - { more: false, most: true }
    - { more: true, most: true }
result:
  accept:
    - book: { title: t, author: { id: a } }
    - book: { title: t, author: { id: a, name: n }, editor: { id: e }, reader: { name: n } }
    - book: { title: t, author: { id: a, age: 1 }, reader: { age: 1 } }
  refuse:
    - book: { author: { id: a } }
    - book: { title: t }
    - book: { title: t, author: { name: n } }
    - book: { title: t, author: { id: a, name: 1 } }
    - book: { title: t, author: { id: a, name: n }, editor: {}, reader: { name: n } }
    - book: { title: t, author: { id: a, age: 1 }, reader: { age: old } }
