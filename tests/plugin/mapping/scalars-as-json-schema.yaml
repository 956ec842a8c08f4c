schema: |
  scalar Colour
  scalar Size
  type Query { paint(colour: Colour!, size: Size): Colour! }
operations: |
  query paint($colour: Colour!, $size: Size) { paint(colour: $colour, size: $size) }
config:
  scalarSchemas:
    Colour: { type: string, pattern: "^#[0-9a-f]{6}$" }
    Size:
      type: object
      properties: { width: { type: integer, minimum: 1 }, unit: { type: string, default: px } }
      required: [width]
      additionalProperties: false
scalarSamples: { Colour: "#00ff00" }
variables:
  accept: [{ colour: "#00ff00" }, { colour: "#00ff00", size: { width: 2 } }]
  refuse: [{ colour: 1 }]
  refuseAtRunTime:
    - { colour: green }
    - { colour: "#00ff00", size: {} }
    - { colour: "#00ff00", size: { width: 0 } }
    - { colour: "#00ff00", size: { width: 1, height: 1 } }
result:
  accept: [{ paint: "#123abc" }]
  refuse: [{ paint: 1 }]
  refuseAtRunTime: [{ paint: "#123" }]
