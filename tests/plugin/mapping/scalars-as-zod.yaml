schema: |
  scalar Day
  scalar Percent
  scalar JSON
  scalar Point
  type Query { report(day: Day!, share: [Percent!], extra: JSON, at: Point): Day!, at: Point }
operations: |
  query report($day: Day!, $share: [Percent!], $extra: JSON, $at: Point) {
    report(day: $day, share: $share, extra: $extra, at: $at)
    at
  }
config:
  scalarSchemas:
    Day: z.iso.date()
    Percent: z.number().min(0).max(100)
    JSON: z.json()
    Point: "z.strictObject({ x: z.number(), y: z.number() })"
scalarSamples: { Day: "2024-02-29", Point: { x: 1, y: 2 } }
variables:
  accept:
    - { day: "2024-02-29", share: [0, 100], at: { x: 1, y: 2 } }
    - { day: "2024-02-29", extra: { deep: [1, { deeper: [null, a] }] } }
  refuse:
    - { day: 20240229 }
    - { day: "2024-02-29", at: { x: 1 } }
  refuseAtRunTime:
    - { day: tomorrow }
    - { day: "2024-02-29", share: [101] }
result:
  accept: [{ report: "2024-01-01", at: null }, { report: "2024-01-01", at: { x: 0, y: 0 } }]
  refuse: [{ report: "2024-01-01", at: here }]
  refuseAtRunTime: [{ report: soon, at: null }]
