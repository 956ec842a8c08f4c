# Schema names that match keywords, globals, imports, generated names or each other all keep their own meaning.
schema: |
  enum Object { A }
  enum undefined { B }
  enum ToolDefinition { C }
  enum FindQuery { D }
  enum Sort { E }
  enum SortSchema { F }
  enum sort { G }
  enum Record_ { H }
  enum JsonValue { I }
  input z { value: Int! }
  input Record { z: z, next: [Record!], other: Record_ }
  input FindQueryVariables {
    a: Object, b: undefined, c: ToolDefinition, d: FindQuery, e: Sort, f: SortSchema, g: sort, i: JsonValue
  }
  scalar Array
  type Query { find(record: Record, all: FindQueryVariables): [Array!]! }
operations: |
  query find($record: Record, $all: FindQueryVariables) { ...Promise }
  fragment Promise on Query { find(record: $record, all: $all) }
variables:
  accept:
    - record: { z: { value: 1 }, next: [{ other: H }] }
    - all: { a: A, b: B, c: C, d: D, e: E, f: F, g: G, i: I }
  refuse: [{ all: { e: F } }, { all: { e: G } }, { all: { g: E } }, { record: { other: {} } }, { record: { z: {} } }]
result:
  accept: [{ find: [1, { a: [] }] }]
  refuse: [{ find: 1 }]
