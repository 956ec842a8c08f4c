# Values are closed and keep their spelling, also where they differ only by case.
schema: |
  enum Unit { mb, MB, Mb, _1x, constructor, OLD @deprecated(reason: "Use MB") }
  enum Single { ONLY }
  type Query { unit(of: Unit!, all: [Unit]): Unit!, single: Single }
operations: |
  query unit($of: Unit! = MB, $all: [Unit]) { unit(of: $of, all: $all) single }
variables:
  accept: [{}, { of: mb }, { of: OLD }, { all: [Mb, _1x, constructor, null] }]
  refuse: [{ of: mB }, { of: toString }, { of: 0 }, { of: null }, { all: [GB] }]
result:
  accept: [{ unit: constructor, single: ONLY }, { unit: OLD, single: null }]
  refuse: [{ unit: GB, single: null }, { unit: MB, single: only }]
