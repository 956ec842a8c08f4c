# Keys that mean something to JavaScript, Zod or JSON Schema are plain keys.
schema: |
  input Options { type: String, required: Boolean, properties: Int, default: String, get: Int, shape: Int }
  type Entry { class: String!, enum: Int, items: [Int!]!, _zod: Int, description: String }
  type Query { entry(options: Options, id: ID): Entry! }
operations: |
  query entry($default: Options, $function: ID) {
    new: entry(options: $default, id: $function) { class enum items _zod description }
  }
variables:
  accept:
    - { default: { type: a, required: true, properties: 1, default: b, get: 1, shape: 1 }, function: a }
  refuse:
    - default: { properties: a }
result:
  accept:
    - new: { class: a, enum: null, items: [1], _zod: 1, description: null }
  refuse:
    - new: { class: a, enum: null, items: [1], description: null }
