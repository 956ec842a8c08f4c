# Nothing is guessed from a scalar's name.
schema: |
  scalar DateTime
  scalar JSON
  type Query { at(time: DateTime!, data: JSON): DateTime!, data: JSON }
operations: |
  query at($time: DateTime!, $data: JSON) { at(time: $time, data: $data) data }
variables:
  accept:
    [
      { time: not a date },
      { time: 1.5, data: true },
      { time: false, data: null },
      { time: [1, null], data: { key: {} } },
    ]
  refuse: [{}, { time: null }, { data: {} }]
result:
  accept: [{ at: a, data: null }, { at: { day: [1, null] }, data: [{}] }]
  refuse: [{ at: a }, { data: 1 }]
