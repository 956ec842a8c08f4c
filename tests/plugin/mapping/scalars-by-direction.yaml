# `scalarSchemas` and codegen's `scalars` may both differ between input and output, and the former wins.
schema: |
  scalar Money
  scalar Long
  scalar Url
  scalar Instant
  type Price { money: Money!, long: Long!, url: Url!, instant: Instant! }
  type Query { price(money: Money, long: Long, url: Url, instant: Instant): Price! }
operations: |
  query price($money: Money, $long: Long, $url: Url, $instant: Instant) {
    price(money: $money, long: $long, url: $url, instant: $instant) { money long url instant }
  }
config:
  scalarSchemas:
    Money: { input: z.number(), output: { type: string } }
  scalars:
    Money: boolean
    Long: { input: string, output: number }
    Url: string
    Instant: Date
scalarSamples: { Long: 1 }
variables:
  accept: [{ money: 1.5, long: "1", url: a, instant: a }, { instant: 1 }, { instant: { day: 1 } }]
  refuse: [{ money: "1.5" }, { money: true }, { long: 1 }, { url: 1 }]
result:
  accept:
    - price: { money: "1.50", long: 1, url: a, instant: { day: 1 } }
  refuse:
    - price: { money: 1.5, long: 1, url: a, instant: a }
    - price: { money: "1.50", long: "1", url: a, instant: a }
    - price: { money: "1.50", long: 1, url: 1, instant: a }
