schema: |
  type Echo { int: Int!, float: Float!, id: ID!, text: String!, flag: Boolean! }
  type Query { echo(int: Int, float: Float, id: ID, text: String, flag: Boolean): Echo! }
operations: |
  query echo($int: Int, $float: Float, $id: ID, $text: String, $flag: Boolean) {
    echo(int: $int, float: $float, id: $id, text: $text, flag: $flag) { int float id text flag }
  }
variables:
  accept: [{ int: 2147483647 }, { int: -2147483648 }, { float: 3 }, { float: -1.5e300 }, { id: "7" }, { flag: false }]
  refuse: [{ int: "1" }, { float: "1.5" }, { id: 7 }, { text: 1 }, { flag: 0 }, { flag: "true" }]
  refuseAtRunTime: [{ int: 2147483648 }, { int: -2147483649 }, { int: 1.5 }]
result:
  accept:
    - echo: { int: -2147483648, float: 2, id: "1", text: "", flag: true }
  refuse:
    - echo: { int: 1, float: 2, id: 1, text: "", flag: true }
    - echo: { int: 1, float: "2", id: "1", text: "", flag: true }
  refuseAtRunTime:
    - echo: { int: 2147483648, float: 2, id: "1", text: "", flag: true }
    - echo: { int: 0.5, float: 2, id: "1", text: "", flag: true }
