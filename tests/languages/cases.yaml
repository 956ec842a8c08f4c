# Calls that a TypeScript tool and a Python tool must end in the same way.
# Each group is one API, and cases.ts describes the keys of a call.

- about: arguments
  config:
    scalarSchemas:
      Cents: { type: integer, minimum: 0 }
      Point: { type: object, properties: { x: { type: number } }, required: [x] }
    tools: { find: { variables: { shelf: { enum: ["1", "2"] }, code: { maxLength: 3 }, limit: { maximum: 10 } } } }
  schema: |
    scalar Cents
    scalar Point
    scalar Any
    enum Format { PAPER, AUDIO }
    input Years { first: Int!, last: Int }
    input Filter { years: Years, title: String, authors: [ID!], not: Filter }
    input By @oneOf { id: ID, isbn: String }
    type Query {
      find(id: ID, shelf: ID, code: ID, filter: Filter, by: By, tags: [String!], grid: [[Int!]!], limit: Int, weight: Float,
        lent: Boolean, title: String, format: Format, price: Cents, near: Point, extra: Any, page: Int! = 1): Int
    }
  operations: |
    query find($id: ID, $shelf: ID, $code: ID, $filter: Filter, $by: By, $tags: [String!], $grid: [[Int!]!], $limit: Int,
      $weight: Float, $lent: Boolean, $title: String, $format: Format, $price: Cents, $near: Point, $extra: Any, $page: Int! = 1) {
      find(id: $id, shelf: $shelf, code: $code, filter: $filter, by: $by, tags: $tags, grid: $grid, limit: $limit, weight: $weight,
        lent: $lent, title: $title, format: $format, price: $price, near: $near, extra: $extra, page: $page)
    }
  calls:
    - about: null and omitted each go as they came
      tool: Find
      arguments: { title: null, filter: { years: null } }
      variables: { title: null, filter: { years: null } }
    - about: numbers and a Boolean as text
      tool: Find
      arguments: { limit: " 2 ", page: "3.0", weight: "1.5e1", lent: "False" }
      variables: { limit: 2, page: 3, weight: 15, lent: false }
    - about: objects and lists as text, at any depth
      tool: Find
      arguments: { filter: '{"years":"{\"first\":\"1990\"}","authors":[7]}', tags: '["a"]', grid: ["[1]", ["2"]] }
      variables: { filter: { years: { first: 1990 }, authors: ["7"] }, tags: [a], grid: [[1], [2]] }
    - about: a whole number for an ID, also under rules and in a @oneOf
      tool: Find
      arguments: { id: 42, shelf: 2, code: 123, by: { id: -1 } }
      variables: { id: "42", shelf: "2", code: "123", by: { id: "-1" } }
    - about: a mapped scalar as text
      tool: Find
      arguments: { price: "250", near: '{"x":1}' }
      variables: { price: 250, near: { x: 1 } }
    - about: a String, an ID and an unmapped scalar stay text
      tool: Find
      arguments: { title: '{"a":1}', id: "007", extra: "[1]", filter: { title: "7" } }
      variables: { title: '{"a":1}', id: "007", extra: "[1]", filter: { title: "7" } }
    - about: a Float may be rounded
      tool: Find
      arguments: { weight: "0.1000000000000000000001" }
      variables: { weight: 0.1 }
    - about: null as text, where the type takes no text
      tool: Find
      arguments:
        {
          weight: "null",
          lent: " null",
          format: "null",
          tags: "null",
          price: "null",
          near: "null",
          filter: { years: "null" },
        }
      variables:
        { weight: null, lent: null, format: null, tags: null, price: null, near: null, filter: { years: null } }
    - about: null as text, where the type takes text
      tool: Find
      arguments: { title: "null", id: "null", extra: "null" }
      variables: { title: "null", id: "null", extra: "null" }
    - { about: null as text for a Non-Null, tool: Find, arguments: { page: "null" }, kind: arguments }
    - about: an unknown key in text, with the valid ones
      tool: Find
      arguments: { filter: '{"yeras":{"first":1}}' }
      kind: arguments
      says: ['unknown key "yeras"; valid keys are ', '"years"']
    - about: a problem names its place, and never quotes the value
      tool: Find
      arguments: { filter: { years: { first: hunter2 } } }
      kind: arguments
      says: [filter.years.first]
      never: [hunter2, pydantic]
    - { about: a bound holds for text, tool: Find, arguments: { limit: "11" }, kind: arguments, says: [limit] }
    - { about: a list of values holds for a number, tool: Find, arguments: { shelf: 3 }, kind: arguments }
    - { about: a length holds for a number, tool: Find, arguments: { code: 1234 }, kind: arguments }
    - { about: one item is no list, tool: Find, arguments: { tags: a }, kind: arguments }
    - { about: empty text is no number, tool: Find, arguments: { limit: "" }, kind: arguments }
    - { about: NaN is no number, tool: Find, arguments: { weight: NaN }, kind: arguments }
    - { about: true is no number, tool: Find, arguments: { limit: "true" }, kind: arguments }
    - { about: 1 is no Boolean, tool: Find, arguments: { lent: "1" }, kind: arguments }
    - { about: a number is no String, tool: Find, arguments: { title: 7 }, kind: arguments }
    - { about: a fraction is no ID, tool: Find, arguments: { id: 1.5 }, kind: arguments }
    - { about: true is no ID, tool: Find, arguments: { id: true }, kind: arguments }
    - { about: null for a Non-Null with a default, tool: Find, arguments: { page: null }, kind: arguments }
    - { about: an enum is closed, tool: Find, arguments: { format: paper }, kind: arguments, says: [PAPER] }
    - { about: two keys of a @oneOf, tool: Find, arguments: { by: '{"id":1,"isbn":"x"}' }, kind: arguments }
    - { about: text that would lose digits, tool: Find, arguments: { price: "9007199254740993" }, kind: arguments }
    - { about: an ID past 2^53, tool: Find, arguments: { id: 9007199254740992 }, kind: arguments, says: [as a string] }
    - about: a number past 2^53 in a scalar
      tool: Find
      arguments: { extra: { ids: [9007199254740992] } }
      kind: arguments
      says: [as a string]

- about: custom scalars that are numbers
  config:
    scalarSchemas: { Money: "z.string()", Key: { type: string }, Cents: { type: integer } }
    tools:
      refund:
        variables: { amount: { minimum: 0.01, maximum: 100 }, cents: { maximum: 500 }, loose: { minimum: -5 } }
  schema: |
    scalar Money
    scalar Key
    scalar Cents
    scalar Loose
    type Query { refund(amount: Money, key: Key, cents: Cents, loose: Loose): Int }
  operations: |
    query refund($amount: Money, $key: Key, $cents: Cents, $loose: Loose) {
      refund(amount: $amount, key: $key, cents: $cents, loose: $loose)
    }
  calls:
    - {
        about: the bounds themselves,
        tool: Refund,
        arguments: { amount: "100.000", cents: 500, loose: "-5" },
        variables: { amount: "100.000", cents: 500, loose: "-5" },
      }
    - {
        about: the least amount,
        tool: Refund,
        arguments: { amount: "0.01", loose: 1.5 },
        variables: { amount: "0.01", loose: 1.5 },
      }
    - {
        about: whole numbers for text,
        tool: Refund,
        arguments: { amount: 12, key: 7, cents: "3", loose: 2 },
        variables: { amount: "12", key: "7", cents: 3, loose: 2 },
      }
    - { about: a fraction for text, tool: Refund, arguments: { key: 1.5 }, kind: arguments, says: [key] }
    - {
        about: a whole number past the maximum,
        tool: Refund,
        arguments: { amount: 101 },
        kind: arguments,
        says: [at most 100],
      }
    - {
        about: more than a double can tell,
        tool: Refund,
        arguments: { amount: "100.00000000000000000001" },
        kind: arguments,
        says: [at most 100],
      }
    - {
        about: less than a double can tell,
        tool: Refund,
        arguments: { amount: "0.00999999999999999999999" },
        kind: arguments,
        says: [at least 0.01],
      }
    - {
        about: a number past the maximum,
        tool: Refund,
        arguments: { cents: 501 },
        kind: arguments,
        says: [at most 500],
      }
    - {
        about: a negative past the minimum,
        tool: Refund,
        arguments: { loose: "-5.1" },
        kind: arguments,
        says: [at least -5],
      }
    - {
        about: an object where nothing is mapped,
        tool: Refund,
        arguments: { loose: { value: 9 } },
        kind: arguments,
        says: [loose],
      }
    - { about: null under a bound, tool: Refund, arguments: { amount: null }, kind: arguments, says: [amount] }
    - { about: an exponent, tool: Refund, arguments: { amount: "1e1" }, kind: arguments, says: [decimal number] }
    - { about: a plus, tool: Refund, arguments: { amount: "+1" }, kind: arguments, says: [decimal number] }
    - { about: a line break, tool: Refund, arguments: { amount: "1\n" }, kind: arguments, says: [decimal number] }
    - { about: a comma, tool: Refund, arguments: { amount: "1,000" }, kind: arguments, says: [decimal number] }
    - { about: a leading zero, tool: Refund, arguments: { amount: "010" }, kind: arguments, says: [decimal number] }
    - { about: NaN, tool: Refund, arguments: { amount: "NaN" }, kind: arguments, says: [decimal number] }
    - { about: other digits, tool: Refund, arguments: { amount: "1٠٠٠" }, kind: arguments, says: [decimal number] }

- about: arguments in OpenAI's strict spelling
  config: { clientProfile: openai-strict }
  schema: |
    input Filter { title: String, year: Int }
    type Query { find(filter: Filter, limit: Int): Int }
  operations: |
    query find($filter: Filter, $limit: Int) { find(filter: $filter, limit: $limit) }
  calls:
    - about: null is an omitted key, in text too
      tool: Find
      arguments: { filter: '{"title":null,"year":"1990"}', limit: null }
      variables: { filter: { year: 1990 } }
    - about: null as text is an omitted key too
      tool: Find
      arguments: { filter: { title: "null", year: "null" }, limit: "null" }
      variables: { filter: { title: "null" } }
    - about: a real null
      tool: Find
      arguments: { filter: null, limit: { __json: "null" } }
      variables: { limit: null }
    - { about: broken JSON, tool: Find, arguments: { filter: { __json: "{" } }, kind: arguments, says: [__json] }

- about: answers
  config: { scalarSchemas: { Rate: { type: number } } }
  schema: |
    scalar Any
    scalar Rate
    enum Format { PAPER, AUDIO }
    interface Item { id: ID! }
    type Book implements Item { id: ID!, title: String!, pages: Int!, format: Format! }
    type Disc implements Item { id: ID!, title: String!, tracks: Int! }
    type Query { book: Book, items: [Item!]!, weight: Float, rate: Rate, extra: Any }
  operations: |
    query book { book { id title pages format } }
    query tagged { items { __typename id ... on Book { pages format } ... on Disc { tracks } } }
    query untagged { items { id ... on Book { pages format } ... on Disc { tracks } } }
    query titles { items { ... on Book { title } ... on Disc { title } } }
    query numbers { weight rate extra }
  calls:
    - about: a new enum value, an Int past 32 bits and a key that was added
      tool: Book
      body: { data: { book: { id: b1, title: Emma, pages: 3100000000, format: BRAILLE, added: [1] } } }
      data: { book: { id: b1, title: Emma, pages: 3100000000, format: BRAILLE, added: [1] } }
    - about: an ID as a number
      tool: Book
      body: { data: { book: { id: 12, title: Emma, pages: 1, format: PAPER } } }
      data: { book: { id: "12", title: Emma, pages: 1, format: PAPER } }
    - about: a new member, and a new value in a known one
      tool: Tagged
      body: { data: { items: [{ __typename: Map, id: m1 }, { __typename: Book, id: b1, pages: 1, format: BRAILLE }] } }
      data: { items: [{ __typename: Map, id: m1 }, { __typename: Book, id: b1, pages: 1, format: BRAILLE }] }
    - about: the same with no __typename
      tool: Untagged
      body: { data: { items: [{ id: 1 }, { id: b1, pages: 1, format: BRAILLE }] } }
      data: { items: [{ id: "1" }, { id: b1, pages: 1, format: BRAILLE }] }
    - about: a new member lacks what all known ones have
      tool: Titles
      body: { data: { items: [{ title: Emma }, {}] } }
      data: { items: [{ title: Emma }, {}] }
    - about: digits that a double would change
      tool: Numbers
      body: '{"data":{"weight":0.1000000000000000000001,"rate":0.2500000000000000000001,"extra":[9007199254740993,1.00000000000000000001,1e400,2.50]}}'
      data: { weight: 0.1, rate: 0.25, extra: ["9007199254740993", "1.00000000000000000001", "1e400", 2.5] }
    - about: an Int past 2^53
      tool: Book
      body: '{"data":{"book":{"id":"b1","title":"Emma","pages":9007199254740993,"format":"PAPER"}}}'
      kind: result
      says: [book.pages]
    - about: values of the wrong kind
      tool: Book
      body: { data: { book: { id: 1.5, title: null, pages: "1", format: { a: 1 } } } }
      kind: result
      says: [book.id, book.title, book.pages, book.format, regenerate]
    - about: a field is missing
      tool: Book
      body: { data: { book: { id: b1, title: Emma, pages: 1 } } }
      kind: result
      says: ["book.format: required"]
    - about: a known member lacks a field
      tool: Tagged
      body: { data: { items: [{ __typename: Disc, id: d1 }] } }
      kind: result
      says: ["items.0.tracks: required"]
    - about: a new member lacks a field of its interface
      tool: Tagged
      body: { data: { items: [{ __typename: Map }] } }
      kind: result
      says: ["items.0.id: required"]
    - about: a member lacks its name
      tool: Tagged
      body: { data: { items: [{ id: d1, tracks: 1 }] } }
      kind: result
      says: [items.0.__typename]
    - about: a key that is wrong for the only branch that has it
      tool: Untagged
      body: { data: { items: [{ id: d1, tracks: 1, pages: many }] } }
      kind: result
      says: [items.0.pages]
    - about: a body that is not UTF-8
      tool: Titles
      encoding: latin1
      body: { data: { items: [{ title: Thérèse }] } }
      kind: response
      says: [UTF-8]
    - { about: a web page, tool: Book, body: <html>Welcome</html>, kind: response, says: [not JSON], never: [Welcome] }
    - { about: NaN, tool: Numbers, body: '{"data":{"weight":NaN,"rate":1,"extra":1}}', kind: response }
    - { about: no data, tool: Book, body: {}, kind: response, says: [no data] }
    - { about: errors that are no list, tool: Book, body: { data: { book: null }, errors: 5 }, kind: response }
    - about: data under HTTP 500
      tool: Book
      status: 500
      body: { data: { book: null } }
      kind: http
      says: [HTTP 500, Try again]
    - { about: HTTP 401, tool: Book, status: 401, body: "", kind: http, says: [will not help] }

- about: values that do not fit their scalar's mapping
  config:
    scalarSchemas:
      Url: z.url()
      Link: { type: string, format: uri-reference }
      Code: { type: string, pattern: "^[A-Z]+$", maxLength: 3 }
      Size: { enum: [S, M] }
      Cents: { type: integer, minimum: 0 }
      Point: "z.strictObject({ x: z.number(), at: z.url().optional() })"
  schema: |
    scalar Url
    scalar Link
    scalar Code
    scalar Size
    scalar Cents
    scalar Point
    type Query { url: Url!, code: Code, size: Size, cents: [Cents!], point: Point, exists(link: Link): Boolean }
  operations: |
    query all { url code size cents point }
    query exists($link: Link) { exists(link: $link) }
  calls:
    - about: a URL that clients' own format would refuse
      tool: All
      root:
        &odd {
          url: "https://a.example/crème.png?size[w]=2",
          code: A,
          size: S,
          cents: [],
          point: { x: 1, at: "https://a.example/é" },
        }
      data: *odd
    - about: each is passed on if it is the right kind of JSON
      tool: All
      root: &misfits { url: /soup.png, code: lower, size: XL, cents: [-1, 1.5], point: { x: far, y: 2 } }
      data: *misfits
    - about: another kind is not
      tool: All
      root: { url: { width: 2 }, code: 7, size: true, cents: ["1"], point: [1] }
      kind: result
      says: [url, code, size, cents.0, point]
    - { about: nor is null, tool: All, body: { data: { url: null } }, kind: result, says: [url] }
    - {
        about: a relative reference,
        tool: Exists,
        arguments: { link: /media/a.png },
        variables: { link: /media/a.png },
      }

- about: a server that leaves its nulls out
  config: { tools: { close: { appliedWhen: edit.closed }, file: { appliedWhen: file.Filing.note } } }
  schema: |
    type Note { id: ID!, title: String, closedAt: String }
    type Photo { url: String!, caption: String }
    union Item = Note | Photo
    type EditPayload { note: Note, closed: Boolean }
    type Filing { note: Note }
    union FileResult = Filing | Photo
    type Query { note: Note, items: [Item!]! }
    type Mutation { edit: EditPayload, file: FileResult }
  operations: |
    query note($full: Boolean! = false) { note { id title closedAt @include(if: $full) } }
    query tagged { items { __typename ... on Note { id title } ... on Photo { url caption } } }
    query untagged { items { ... on Note { id title } ... on Photo { url caption } } }
    mutation edit { edit { note { id } } }
    mutation close { edit { note { id } } }
    mutation file { file { ... on Filing { note { id } } ... on Photo { url } } }
  calls:
    - { about: a root field, tool: Note, body: { data: {} }, data: { note: null } }
    - about: a field under a condition stays out
      tool: Note
      body: { data: { note: { id: n1 } } }
      data: { note: { id: n1, title: null } }
    - { about: a Non-Null field, tool: Note, body: { data: { note: { title: A } } }, kind: result, says: [note.id] }
    - about: each member gets its own, and a new one none
      tool: Tagged
      body: { data: { items: [{ __typename: Note, id: n1 }, { __typename: Photo, url: u }, { __typename: Map }] } }
      data:
        items:
          [{ __typename: Note, id: n1, title: null }, { __typename: Photo, url: u, caption: null }, { __typename: Map }]
    - about: the same with no __typename
      tool: Untagged
      body: { data: { items: [{ id: n1 }, { url: u }, {}] } }
      data: { items: [{ id: n1, title: null }, { url: u, caption: null }, {}] }
    - {
        about: a payload with no record,
        tool: Edit,
        body: { data: { edit: {} } },
        verdict: unconfirmed,
        says: [edit.note],
        dropsNulls: true,
      }
    - {
        about: no payload,
        tool: Edit,
        body: { data: {} },
        verdict: unconfirmed,
        says: ["edit: is null"],
        dropsNulls: true,
      }
    - about: a field that the engine added
      tool: Close
      body: { data: { edit: { note: { id: n1 } } } }
      verdict: refused
      says: ["edit.closed: is null"]
    - about: a member that has only its name
      tool: File
      body: { data: { file: { _mcp_typename: Filing } } }
      verdict: refused
      says: ["file.note: is null"]

- about: what a model must not see
  config: { scalarSchemas: { Url: z.url() } }
  schema: |
    scalar Any
    scalar Url
    type Me { name: String, home: Url, extra: Any }
    type LinkPayload { me: Me, errors: [String!] }
    type Query { me: Me }
    type Mutation { link: LinkPayload }
  operations: |
    query me { me { name home extra } }
    mutation link { link { me { name } } }
  calls:
    - about: SQL, before its cause
      tool: Me
      body: { errors: [{ message: select "u".* from "users" as "u" where "u"."id" = $1 - permission denied }] }
      kind: graphql
      lines: ["Me failed: the API reported errors (HTTP 200):", "- [SQL] - permission denied"]
    - about: SQL in capitals, and prose that is none
      tool: Me
      body: { errors: [{ message: "Failed: UPDATE users SET role = 1" }, { message: Select a plan from the list }] }
      kind: graphql
      says: ["Failed: [SQL]", Select a plan from the list]
      never: [users]
    - about: stack traces, and a second line that is none
      tool: Me
      body:
        errors:
          - { message: "Boom\n    at run (/srv/app.js:1:1)" }
          - { message: "Boom\n   at Shop.Orders.Place(Int32 id)" }
          - { message: "Boom\n#0 /srv/Orders.php(12): place()" }
          - { message: "Boom\ngoroutine 17 [running]:" }
          - { message: 'Boom File "/srv/app.py", line 3' }
          - { message: Boom srv/app.rb:3:in `run' }
          - { message: "\nInvalid `prisma.user.create()` invocation in\n/srv/users.ts:12:5\n\nThe email is taken" }
          - { message: "Too short\nUse 8 letters" }
      kind: graphql
      says: [The email is taken, Use 8 letters]
      never: [srv, Orders, goroutine]
    - about: details explain, less what is internal
      tool: Me
      body:
        errors:
          - {
              message: Invalid,
              path: [me, 0],
              extensions: { code: BAD, field: name, left: 0, Stack_Trace: [x], cause: { sql: y, query: z } },
            }
          - { type: NOT_FOUND }
          - Plain text
      kind: graphql
      lines:
        - "Me failed: the API reported errors (HTTP 200):"
        - '- me.0: Invalid (BAD) {"field":"name","left":0}'
        - "- no message was given (NOT_FOUND)"
        - "- Plain text"
    - about: a token in an error and in the data beside it
      tool: Me
      headers: { authorization: Bearer opensesame }
      body:
        data: { me: { name: opensesame } }
        errors: [{ message: Bad token opensesame, extensions: { got: Bearer opensesame } }]
      kind: graphql
      says: ["Bad token [redacted]"]
      never: [opensesame]
    - about: a token in a refusal
      tool: Link
      headers: { authorization: Bearer opensesame }
      root: { link: { errors: [opensesame has expired] } }
      verdict: refused
      says: ["[redacted] has expired"]
      never: [opensesame]
    - about: a token in a success, which still fits its schema
      tool: Me
      headers: { authorization: Bearer opensesame }
      root:
        me: { name: I am opensesame, home: https://a.example/?t=opensesame, extra: { opensesame: [opensesame] } }
      data:
        me:
          { name: "I am [redacted]", home: "https://a.example/?t=[redacted]", extra: { "[redacted]": ["[redacted]"] } }
    - about: a password, a cookie and a parameter
      tool: Me
      headers: { authorization: Basic YW5uYTpodW50ZXIy, cookie: theme=dark; sid=chocolate }
      path: /graphql?api_key=a%2Fb%2Bc
      body: { errors: [{ message: "anna gave hunter2, chocolate and a/b+c (a%2Fb%2Bc) in the dark" }] }
      kind: graphql
      says: ["anna gave [redacted], [redacted] and [redacted] ([redacted]) in the dark"]
    - about: what could be a key leaves an error
      tool: Me
      headers: { x-tenant: acme4711corp, x-seats: "1", x-auth-role: customer }
      path: /v2/k9Zq72LmXw40/graphql
      body: { errors: [{ message: "No k9Zq72LmXw40 for acme4711corp: a customer has 1 seat" }] }
      kind: graphql
      says: ["No [redacted] for [redacted]: a customer has 1 seat"]
    - about: but a record keeps it, since it could be an id
      tool: Me
      headers: { x-tenant: acme4711corp, x-seats: "1", x-auth-role: customer }
      path: /v2/k9Zq72LmXw40/graphql
      root: { me: { name: acme4711corp, extra: POST /v2/k9Zq72LmXw40/graphql } }
      data: { me: { name: acme4711corp, home: null, extra: "POST [redacted]" } }

- about: reasons, limits and halves of characters
  schema: |
    scalar Any
    type Query { post: Any }
    type Mutation { place: Int }
  operations: |
    query post { post }
    mutation place { place }
  calls:
    - about: half of a character in a value and in a key
      tool: Post
      body: '{"data":{"post":{"\uDE80":["cut \ud83d","\ud83d\ude80","\\ud83d"]}}}'
      data: { post: { "\uFFFD": ["cut \uFFFD", "\U0001F680", '\ud83d'] } }
    - about: and in an error
      tool: Post
      body: '{"errors":[{"message":"No \ud83d"}]}'
      kind: graphql
      says: ["No \uFFFD"]
    - about: a reason at the top, less its secret
      tool: Post
      headers: { x-api-key: opensesame }
      status: 403
      body: { error: { code: PLAN, error_message: opensesame is on the free plan, request: hidden } }
      kind: http
      lines:
        - "Post failed: the API answered HTTP 403. It said:"
        - "- [redacted] is on the free plan (PLAN)"
        - It refused the credentials, so calling again will not help.
    - about: reasons by name, less a stack
      tool: Post
      body: { errors: { shop: [is frozen], stack: hidden } }
      kind: response
      lines:
        - "Post failed: the API answered HTTP 200, but its `errors` is not a list. It said:"
        - "- shop: is frozen"
    - about: a reason that quotes a page
      tool: Post
      status: 502
      body: { message: "Upstream said <h1>hidden</h1>" }
      kind: http
      says: [Upstream said]
      never: [hidden]
    - about: an error in the list with no message
      tool: Post
      body: { errors: [{ title: Gone, detail: Ask an owner, errorCode: E1 }] }
      kind: graphql
      says: ["Gone: Ask an owner (E1)"]
    - about: a 403 whose headers show a limit
      tool: Post
      status: 403
      answerHeaders: { X-RateLimit-Remaining: "0" }
      body: Forbidden
      kind: http
      says: [Its rate limit was reached, Try again later]
    - about: a 403 whose words do
      tool: Post
      status: 403
      body: You are over your rate limit
      kind: http
      says: [Try again later]
      never: [credentials]
    - about: a 403 that is only about a limit
      tool: Post
      status: 403
      answerHeaders: { X-RateLimit-Remaining: "9" }
      body: { message: Only an owner may change the rate limit, throttled: false }
      kind: http
      says: [will not help]
    - about: a 429 in the body
      tool: Place
      body: { status_code: 429, error_message: No points are left }
      kind: http
      verdict: not-run
      says: [No points are left, Try again later]
    - about: a 429 that the server met on its own way
      tool: Place
      body: { errors: [{ message: Failed, extensions: { code: SUBREQUEST_HTTP_ERROR, http: { status: 429 } } }] }
      kind: graphql
      verdict: unknown

- about: a write that gets no data
  schema: |
    type Query { a: Int }
    type Mutation { place: Int }
  operations: |
    mutation place { place }
  calls:
    - about: HTTP 408
      tool: Place
      status: 408
      body: Timeout
      kind: http
      verdict: unknown
      says: [may still be running]
    - about: HTTP 499
      tool: Place
      status: 499
      body: ""
      kind: http
      verdict: unknown
      says: [may still be running]
    - about: HTTP 504 with errors
      tool: Place
      status: 504
      body: { errors: [Stop] }
      kind: graphql
      verdict: unknown
      says: [may still be running]
    - { about: a web page, tool: Place, body: <html>, kind: response, verdict: unknown, says: [may have been applied] }
    - about: data of another shape
      tool: Place
      body: { data: { place: x } }
      kind: result
      verdict: unknown
      says: [may have been applied]
    - about: a bare error
      tool: Place
      body: { errors: [Stop] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: a bare error with HTTP 400
      tool: Place
      status: 400
      body: { errors: [Stop] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: an empty list of locations
      tool: Place
      body: { errors: [{ locations: [] }] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: a gateway's check of the answer
      tool: Place
      body: { errors: [{ code: RESPONSE_VALIDATION_FAILED }] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: null data with locations
      tool: Place
      body: { data: null, errors: [{ message: Stop, locations: [{ line: 1 }] }] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: a gateway's timeout
      tool: Place
      body: { errors: [{ code: GATEWAY_TIMEOUT, locations: [{ line: 1 }] }] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: an error with a path
      tool: Place
      status: 400
      body: { errors: [{ code: BAD_USER_INPUT, path: [place] }] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: one error of two blames the request
      tool: Place
      body: { errors: [{ message: Stop, locations: [{ line: 1 }] }, Stop] }
      kind: graphql
      verdict: unknown
      says: [may have been applied]
    - about: locations that point nowhere
      tool: Place
      body: { errors: [{ message: Stop, locations: [{ line: -1 }] }] }
      kind: graphql
      verdict: unknown
    - about: locations, and a path into the document
      tool: Place
      body: { errors: [{ message: Stop, locations: [{ line: 1 }], path: [mutation place, place] }] }
      kind: graphql
      verdict: not-run
    - about: locations
      tool: Place
      body: { errors: [{ message: Stop, locations: [{ line: 1 }] }] }
      kind: graphql
      verdict: not-run
      never: [applied]
    - about: a validation error
      tool: Place
      status: 400
      body: { errors: [{ extensions: { code: GRAPHQL_VALIDATION_FAILED } }] }
      kind: graphql
      verdict: not-run
      never: [applied]
    - about: one with null data
      tool: Place
      body: { data: null, errors: [{ extensions: { code: validation-failed } }] }
      kind: graphql
      verdict: not-run
      never: [applied]
    - about: a document that is not on the API's list
      tool: Place
      body: { errors: [{ message: PersistedQueryOnly }] }
      kind: graphql
      verdict: not-run
      hasOwnAdvice: true
    - about: throttling
      tool: Place
      body: { errors: [{ extensions: { code: THROTTLED } }] }
      kind: graphql
      verdict: not-run
      never: [applied]
    - { about: HTTP 401, tool: Place, status: 401, body: "", kind: http, verdict: not-run, never: [applied] }
    - { about: HTTP 429, tool: Place, status: 429, body: "", kind: http, verdict: not-run, never: [applied] }

- about: writes to a shop that refuses in every way
  schema: |
    interface ErrorResult { message: String! }
    type Order { id: ID!, total: Int!, note: String }
    type UserError { message: String!, code: String }
    type TooLate implements ErrorResult { message: String!, days: Int }
    type Deferred { until: Int }
    union ShipResult = Order | TooLate | Deferred
    type PlacePayload { order: Order, userErrors: [UserError!] }
    type CancelPayload { success: Boolean!, message: String, order: Order }
    type BillingOps { charge(cents: Int): PlacePayload, refund(cents: Int): PlacePayload }
    type Query { order: Order }
    type Mutation { place: PlacePayload, cancel: CancelPayload, ship: [ShipResult!]!, open: Order, openOrFail: Order!, billing: BillingOps }
  operations: |
    mutation place { place { order { id } } }
    mutation cancel { cancel { order { id } } }
    mutation ship { ship { ... on Order { id } } }
    mutation open { open { id note } }
    mutation openOrFail { openOrFail { total } }
    mutation both { open { id } place { order { id } } }
    mutation bill { billing { charge { order { id } } refund { order { id } } } }
  calls:
    - about: no errors
      tool: Place
      root: { place: { order: { __typename: Order, id: o7 }, userErrors: [] } }
      verdict: applied
      data: { place: { order: { id: o7 } } }
    - about: a true flag
      tool: Cancel
      root: { cancel: { success: true, message: Done, order: { __typename: Order, id: o7 } } }
      verdict: applied
      data: { cancel: { order: { id: o7 } } }
    - about: a member that the operation left out
      tool: Ship
      root: { ship: [{ __typename: Order, id: o7 }, { __typename: Deferred }] }
      verdict: unconfirmed
      data: { ship: [{ id: o7 }, { __typename: Deferred }] }
      lines:
        - "The API's answer does not confirm the change:"
        - "- ship.1: Deferred"
        - "The change may not have been made: check before reporting it done."
    - about: a list of errors
      tool: Place
      root: { place: { order: { __typename: Order, id: o7 }, userErrors: [{ message: Sold out, code: STOCK }] } }
      verdict: refused
      lines:
        - "Place was refused by the API:"
        - "- place.userErrors.0: Sold out (STOCK)"
        - "The change was refused: do not report it as done. Some APIs keep a part of what they refuse."
        - 'The data that came with it: {"place":{"order":{"id":"o7"}}}'
    - about: a flag
      tool: Cancel
      root: { cancel: { success: false, message: Already shipped } }
      verdict: refused
      lines:
        - "Cancel was refused by the API:"
        - "- cancel.success: is false: Already shipped"
        - "The change was refused: do not report it as done. Some APIs keep a part of what they refuse."
    - about: a member
      tool: Ship
      root: { ship: [{ __typename: TooLate, message: The van has left }, { __typename: Order, id: o7 }] }
      verdict: partial
      lines:
        - "Ship was refused in part by the API:"
        - "- ship.0: TooLate: The van has left"
        - "The change was applied in part: do not repeat what was done."
        - 'The data that came with it: {"ship":[{"__typename":"TooLate"},{"id":"o7"}]}'
    - about: a later write that is refused
      tool: Both
      root: { open: { __typename: Order, id: o7 }, place: { userErrors: [{ message: Sold out, code: STOCK }] } }
      verdict: partial
      lines:
        - "Both was refused in part by the API:"
        - "- place.userErrors.0: Sold out (STOCK)"
        - "The change was applied in part: do not repeat what was done."
        - "`open` was applied: do not repeat it."
        - "`place` was refused: do not report it as done. Some APIs keep a part of what they refuse."
        - 'The data that came with it: {"open":{"id":"o7"},"place":{"order":null}}'
    - about: a later write that fails
      tool: Both
      root: { open: { __typename: Order, id: o7 }, place: { throws: Out of order } }
      kind: graphql
      verdict: unknown
      lines:
        - "Both failed: the API reported errors (HTTP 200):"
        - "- place: Out of order"
        - "`open` was applied: do not repeat it."
        - "`place` may have been applied: check before calling again."
        - 'The data that came with it: {"open":{"id":"o7"},"place":null}'
    - about: a write of a namespace that fails
      tool: Bill
      root: { billing: { charge: { order: { __typename: Order, id: o7 } }, refund: { throws: Out of order } } }
      kind: graphql
      verdict: unknown
      lines:
        - "Bill failed: the API reported errors (HTTP 200):"
        - "- billing.refund: Out of order"
        - "`billing.charge` was applied: do not repeat it."
        - "`billing.refund` may have been applied: check before calling again."
        - 'The data that came with it: {"billing":{"charge":{"order":{"id":"o7"}},"refund":null}}'
    - about: a field of the result that fails
      tool: Open
      root: { open: { __typename: Order, id: o7, note: { throws: Out of order } } }
      kind: graphql
      verdict: applied
      lines:
        - "Open failed: the API reported errors (HTTP 200):"
        - "- open.note: Out of order"
        - "The change was applied: do not repeat it."
        - 'The data that came with it: {"open":{"id":"o7","note":null}}'
    - about: the field that would have told, failing
      tool: Place
      root: { place: { order: { __typename: Order, id: o7 }, userErrors: { throws: Out of order } } }
      kind: graphql
      verdict: unknown
      lines:
        - "Place failed: the API reported errors (HTTP 200):"
        - "- place.userErrors: Out of order"
        - "The change may have been applied: check before calling again."
        - 'The data that came with it: {"place":{"order":{"id":"o7"}}}'
    - about: a null that reaches the top
      tool: OpenOrFail
      root: { openOrFail: { total: { throws: Out of order } } }
      kind: graphql
      verdict: unknown
      lines:
        - "OpenOrFail failed: the API reported errors (HTTP 200):"
        - "- openOrFail.total: Out of order"
        - "The change may have been applied: check before calling again."
    - about: a member that is newer than the schema
      tool: Ship
      body: { data: { ship: [{ _mcp_typename: QuotaError }] } }
      kind: result
      verdict: unknown
      says: ['"QuotaError" is not in the schema', may have been applied]

- about: an answer with no sign of the API's own
  schema: |
    scalar BigInt
    type Note { id: ID!, pinned: Boolean }
    type Settings { dark: Boolean! }
    type EditPayload { clientMutationId: String, note: Note, query: Query }
    type notes_response { affected_rows: Int!, returning: [Note!]! }
    type SharePayload { shared: Boolean!, why: String, note: Note }
    type Query { note: Note, settings: Settings }
    type Mutation {
      edit: EditPayload, pin: Note, drop: Boolean, dropEach: [Boolean!]!, purge: BigInt, many: [notes_response]
      share: SharePayload, configure: Settings, find: [Note!]!
    }
  operations: |
    mutation edit { edit { token: clientMutationId saved: note { id } query { __typename } } }
    mutation editBlind { edit { __typename clientMutationId } }
    mutation editMaybe($full: Boolean! = false) { edit { clientMutationId note @include(if: $full) { id } } }
    mutation editTwice { edit { clientMutationId } edit { note { id } } }
    mutation pin { pin { pinned } }
    mutation drop { drop }
    mutation dropEach { dropEach }
    mutation purge { purge }
    mutation many { many { affected_rows } }
    mutation share { share { shared why note { id } } }
    mutation configure { configure { dark } }
    mutation find { find { id } }
    mutation both { pin { id } drop }
  calls:
    - { tool: Edit, root: { edit: { note: { id: n1 } } }, verdict: applied }
    - tool: Edit
      root: { edit: { clientMutationId: c1, note: null, query: {} } }
      verdict: unconfirmed
      says: ["edit.saved: is null", check before reporting it done]
    - { tool: Edit, root: { edit: null }, verdict: unconfirmed, says: ["edit: is null"] }
    - { tool: EditBlind, root: { edit: {} }, verdict: applied }
    - { tool: EditBlind, root: { edit: null }, verdict: unconfirmed }
    - { tool: EditMaybe, root: { edit: {} }, verdict: applied }
    - { tool: EditTwice, root: { edit: {} }, verdict: unconfirmed }
    - { tool: Pin, root: { pin: { pinned: null } }, verdict: applied }
    - { tool: Drop, root: { drop: false }, verdict: unconfirmed, says: ["drop: is false"] }
    - { tool: Drop, root: { drop: true }, verdict: applied }
    - { tool: DropEach, root: { dropEach: [true, false] }, verdict: unconfirmed, says: ["dropEach.1: is false"] }
    - { tool: Purge, root: { purge: "0" }, verdict: unconfirmed }
    - { tool: Purge, root: { purge: "12" }, verdict: applied }
    - { tool: Many, root: { many: [{ affected_rows: 0 }, { affected_rows: 0 }] }, verdict: unconfirmed }
    - { tool: Many, root: { many: [{ affected_rows: 0 }, { affected_rows: 3 }] }, verdict: applied }
    - {
        tool: Share,
        root: { share: { shared: false, why: Private } },
        verdict: unconfirmed,
        says: ["share.shared: is false"],
      }
    - { tool: Share, root: { share: { shared: false, note: { id: n1 } } }, verdict: applied }
    - { tool: Configure, root: { configure: { dark: false } }, verdict: applied }
    - { tool: Find, root: { find: [] }, verdict: unconfirmed, says: ["find: is empty"] }
    - {
        tool: Both,
        root: { pin: { id: n1 }, drop: false },
        verdict: unconfirmed,
        says: ["`pin` was applied", "`drop` may not"],
      }

- about: the API's own signs
  schema: |
    type Note { id: ID! }
    type Fault { message: String, code: Int }
    type Mail { success: Boolean! }
    type SavePayload { note: Note, errors: [String!] }
    type FlagPayload { ok: Boolean, note: Note }
    type FaultPayload { note: Note, error: Fault }
    type SendPayload { userErrors: [Fault!]!, mail: Mail }
    type Query { note: Note }
    type PinPayload { note: Note, success: Boolean, isPinned: Boolean, userErrors: [UserError!] }
    type Mutation { save: SavePayload, flag: FlagPayload, fault: FaultPayload, send: SendPayload, clear: [UserError!], pin: PinPayload }
    type UserError { message: String! }
  operations: |
    mutation save { save { note { id } } }
    mutation flag { flag { note { id } } }
    mutation flagAlone { flag { ok } }
    mutation fault { fault { note { id } } }
    mutation send { send { mail { success } } }
    mutation clear { clear { message } }
    mutation saveBlind { save { errors } }
    mutation pin { pin { note { id } isPinned } }
    mutation pinBlind { pin { userErrors { message } } }
  calls:
    - { tool: Save, root: { save: { note: { id: n1 }, errors: null } }, verdict: applied }
    - { tool: Save, root: { save: { errors: [] } }, verdict: applied }
    - { tool: Save, root: { save: { errors: null } }, verdict: unconfirmed, says: ["save.note: is null"] }
    - { tool: SaveBlind, root: { save: { errors: null } }, verdict: applied }
    - { tool: Pin, root: { pin: {} }, verdict: unconfirmed, says: ["pin.note: is null", "pin.success: is null"] }
    - { tool: Pin, root: { pin: { success: true } }, verdict: applied }
    - { tool: Pin, root: { pin: { isPinned: false } }, verdict: applied }
    - { tool: PinBlind, root: { pin: {} }, verdict: unconfirmed, says: ["pin.success: is null"] }
    - { tool: Save, root: { save: null }, verdict: unconfirmed, says: ["save: is null"] }
    - { tool: Save, root: { save: { note: { id: n1 }, errors: [Full] } }, verdict: refused, never: [in part] }
    - { tool: Flag, root: { flag: { ok: null, note: { id: n1 } } }, verdict: applied }
    - { tool: Flag, root: { flag: { ok: null } }, verdict: unconfirmed }
    - { tool: FlagAlone, root: { flag: { ok: null } }, verdict: unconfirmed, says: ["flag.ok: is null"] }
    - { tool: Fault, root: { fault: { note: { id: n1 }, error: { message: "", code: 0 } } }, verdict: applied }
    - { tool: Fault, root: { fault: { error: { code: 7 } } }, verdict: refused }
    - {
        tool: Send,
        root: { send: { userErrors: [], mail: { success: false } } },
        verdict: unconfirmed,
        says: [send.mail.success],
      }
    - { tool: Clear, root: { clear: null }, verdict: applied }

- about: members
  schema: |
    type Seat { id: ID! }
    type Booked { seat: Seat }
    type BookingError { message: String! }
    type Waitlisted { message: String!, place: Int }
    type Locked { message: String! }
    type BookingQueued { at: Int }
    type InviteDeclined { at: Int }
    type SeatTaken { reason: String }
    type BookedWithWarnings { message: String! }
    union Booking = Seat | BookingError | Waitlisted | Locked | BookingQueued | InviteDeclined | SeatTaken
    union SeatOrError = Seat | BookingError
    union Attempt = Booked | BookingError
    union Soft = Seat | BookedWithWarnings
    union Reason = SeatTaken | Waitlisted
    type OddPayload { error: Attempt }
    type ReasonsPayload { seat: Seat, errors: [Reason!] }
    type NextPayload { seat: Seat, next: Reason }
    type Wrapper { seat: Seat, error: BookingError }
    type WrappedPayload { seatOrError: Wrapper }
    type Query { seat: Seat }
    type Mutation { book: Booking, take: SeatOrError, odd: OddPayload, reasons: ReasonsPayload, next: NextPayload, wrap: WrappedPayload, soft: Soft }
  operations: |
    mutation book { book { ... on Seat { id } } }
    mutation bookAll { book { ... on Seat { id } ... on Waitlisted { place } ... on Locked { message } ... on InviteDeclined { at } } }
    mutation bookInTwo { book { ... on Seat { id } } ...Rest }
    fragment Rest on Mutation { book { ... on Waitlisted { place } } }
    mutation bookByName { book { __typename } }
    mutation take { take { ... on BookingError { message } } }
    mutation odd { odd { error { ... on Booked { seat { id } } } } }
    mutation reasons { reasons { seat { id } } }
    mutation next { next { seat { id } next { ... on SeatTaken { reason } } } }
    mutation wrap { wrap { seatOrError { seat { id } } } }
    mutation soft { soft { ... on Seat { id } ... on BookedWithWarnings { message } } }
  calls:
    - { tool: Book, root: { book: { __typename: Seat, id: s1 } }, verdict: applied }
    - {
        tool: Book,
        root: { book: &waiting { __typename: Waitlisted, message: You are fourth } },
        verdict: unconfirmed,
        says: ["book: Waitlisted: You are fourth"],
      }
    - { tool: Book, root: { book: { __typename: BookingQueued } }, verdict: applied }
    - { tool: Book, root: { book: { __typename: SeatTaken, reason: By Ida } }, verdict: refused, says: [By Ida] }
    - { tool: BookAll, root: { book: *waiting }, verdict: applied }
    - {
        tool: BookAll,
        root: { book: { __typename: Locked, message: Until noon } },
        verdict: unconfirmed,
        says: [Until noon],
      }
    - { tool: BookAll, root: { book: { __typename: InviteDeclined } }, verdict: unconfirmed }
    - { tool: BookInTwo, root: { book: *waiting }, verdict: applied }
    - { tool: BookByName, root: { book: { __typename: Seat } }, verdict: applied }
    - { tool: BookByName, root: { book: *waiting }, verdict: unconfirmed }
    - { tool: Take, root: { take: { __typename: Seat } }, verdict: applied }
    - { tool: Take, root: { take: null }, verdict: unconfirmed }
    - { tool: Odd, root: { odd: { error: { __typename: Booked, seat: { id: s1 } } } }, verdict: applied }
    - {
        tool: Odd,
        root: { odd: { error: { __typename: BookingError, message: Full } } },
        verdict: refused,
        says: [Full],
      }
    - { tool: Reasons, root: { reasons: { errors: [*waiting] } }, verdict: refused, says: [You are fourth] }
    - { tool: Next, root: { next: { seat: { id: s1 }, next: *waiting } }, verdict: applied }
    - { tool: Wrap, root: { wrap: { seatOrError: { seat: { id: s1 } } } }, verdict: applied }
    - { tool: Wrap, root: { wrap: { seatOrError: { error: { message: Full } } } }, verdict: refused, says: [Full] }
    - { tool: Soft, root: { soft: { __typename: BookedWithWarnings, message: No window } }, verdict: applied }

- about: statuses and warnings
  schema: |
    enum RunState { DONE FAILED }
    enum Reply { ACCEPTED DECLINED NOT_FOUND }
    enum Delivery { SENT FAILED }
    enum Hint { SLOW NOT_SUPPORTED }
    type Run { id: ID!, state: RunState! }
    type UserError { message: String! }
    type Advice { code: Hint!, error: String }
    type TagPayload { status: RunState, success: Boolean! }
    type AnswerPayload { status: Reply!, message: String, errors: [UserError!]! }
    type InvitePayload { run: Run, emailStatus: Delivery, errors: [UserError!]! }
    type NudgePayload { run: Run, emailStatus: Delivery }
    type PlanPayload { run: Run, warningErrors: [UserError!], notices: [Advice!], errors: [UserError!]! }
    type Query { run: Run }
    type Mutation { tag: TagPayload, answer: AnswerPayload, invite: InvitePayload, nudge: NudgePayload, plan: PlanPayload }
  operations: |
    mutation tag { tag { status } }
    mutation answer { answer { __typename } }
    mutation invite { invite { emailStatus } }
    mutation nudge { nudge { run { id } } }
    mutation plan { plan { warningErrors { message } notices { code error } } }
  calls:
    - { tool: Tag, root: { tag: { status: FAILED, success: true } }, verdict: applied }
    - { tool: Answer, root: { answer: { status: NOT_FOUND, errors: [] } }, verdict: refused }
    - {
        tool: Answer,
        root: { answer: { status: DECLINED, message: Noted, errors: [] } },
        verdict: unconfirmed,
        says: ["is DECLINED: Noted"],
      }
    - { tool: Answer, root: { answer: { status: ACCEPTED, errors: [] } }, verdict: applied }
    - { tool: Invite, root: { invite: { emailStatus: FAILED, errors: [] } }, verdict: applied }
    - { tool: Nudge, root: { nudge: { run: { id: r1 }, emailStatus: FAILED } }, verdict: unconfirmed }
    - tool: Plan
      root: { plan: { warningErrors: [{ message: Late }], notices: [{ code: NOT_SUPPORTED, error: Old }], errors: [] } }
      verdict: applied

- about: batches
  schema: |
    type Book { id: ID! }
    type UserError { message: String! }
    type Row { line: Int, book: Book, errors: [UserError!] }
    type BulkPayload { count: Int!, results: [Row!]!, errors: [UserError!]! }
    type NamePayload { suggestions: [String!], attempts: Int, existing: [Book!], errors: [UserError!]! }
    type LendPayload { lent: [Book!]!, failedBooks: [Book!]! }
    type Query { book: Book }
    type Mutation { bulk: BulkPayload, name: NamePayload, lend: LendPayload }
  operations: |
    mutation rows { bulk { results { line book { id } } } }
    mutation count { bulk { count } }
    mutation name { name { suggestions attempts existing { id } } }
    mutation lend { lend { lent { id } } }
  calls:
    - tool: Rows
      root:
        {
          bulk:
            { errors: [], results: [{ line: 1, book: { id: b1 } }, &bad { line: 2, errors: [{ message: No title }] }] },
        }
      verdict: partial
      says: [in part, "bulk.results.1.errors.0: No title", b1]
    - {
        tool: Rows,
        root: { bulk: { errors: [], results: [{ line: 1, errors: [] }, *bad] } },
        verdict: refused,
        never: [in part],
      }
    - { tool: Count, root: { bulk: { count: 1, errors: [], results: [*bad] } }, verdict: partial }
    - { tool: Count, root: { bulk: { count: 0, errors: [], results: [*bad] } }, verdict: refused }
    - tool: Name
      root: { name: { suggestions: [Other], attempts: 2, existing: [{ id: b1 }], errors: [{ message: Taken }] } }
      verdict: refused
    - {
        tool: Lend,
        root: { lend: { lent: [{ id: b1 }], failedBooks: [{ id: b2 }] } },
        verdict: partial,
        says: [b1, b2],
      }

- about: errors in a connection
  schema: |
    type Book { id: ID! }
    type Issue { id: ID!, message: String! }
    type IssueEdge { node: Issue }
    type IssueConnection { edges: [IssueEdge!]!, totalCount: Int }
    type IssuePage { nodes: [Issue!]! }
    type Added { book: Book, errors(first: Int!, after: String): IssueConnection! }
    type MovePayload { success: Boolean!, messages: IssuePage }
    type ShelfError { errors: IssueConnection }
    union Shelving = Book | ShelfError
    type Query { book: Book }
    type Mutation { add: Added, move: MovePayload, shelve: Shelving }
  operations: |
    mutation add { add { book { id } } }
    mutation addCounting { add { errors(first: 1) { totalCount } } }
    mutation addReading { add { errors(first: 1) { edges { node { id } } } } }
    mutation move { move { success } }
    mutation shelve { shelve { ... on Book { id } } }
  calls:
    - {
        tool: Add,
        root: { add: { errors: &issues { edges: [{ node: &issue { id: i1, message: No room } }] } } },
        verdict: refused,
        says: ["add.errors.edges.0: No room"],
      }
    - {
        tool: Add,
        root: &clean { add: { book: { id: b1 }, errors: { edges: [], totalCount: 0 } } },
        verdict: applied,
        never: [edges],
      }
    - { tool: AddCounting, root: { add: { errors: *issues } }, verdict: refused, says: [No room] }
    - { tool: AddCounting, root: *clean, verdict: applied, never: [edges] }
    - { tool: AddReading, root: { add: { errors: *issues } }, verdict: refused, says: [No room] }
    - { tool: AddReading, root: *clean, verdict: applied }
    - {
        tool: Move,
        root: { move: { success: false, messages: { nodes: [*issue] } } },
        verdict: refused,
        says: [No room],
      }
    - { tool: Shelve, root: { shelve: { __typename: ShelfError, errors: *issues } }, verdict: refused, says: [No room] }

- about: what the team states
  config:
    appliedWhen: "*.affected_rows"
    tools:
      edit: { appliedWhen: edit.note }
      editAll: { appliedWhen: editAll.note }
      open: { appliedWhen: [open.Note.id, open.AlreadyOpenError] }
      pay: { appliedWhen: [pay.state.PAID, pay.state.HELD] }
      swap: { appliedWhen: edit.note }
      mute: { appliedWhen: [] }
      raw: { errorsAt: [] }
  schema: |
    enum State { PAID HELD NEW }
    type Note { id: ID! }
    type EditPayload { note: Note, message: String, errors: [String!] }
    type AlreadyOpenError { message: String! }
    type Closed { message: String!, until: Int }
    union Opening = Note | AlreadyOpenError | Closed
    type PayPayload { state: State }
    type notes_response { affected_rows: Int! }
    type Query { note: Note }
    type Mutation { edit: EditPayload, editAll: [EditPayload!], open: Opening, pay: PayPayload, drop: Boolean, update: notes_response }
  operations: |
    mutation edit($full: Boolean! = false) { edit { __typename note @include(if: $full) { id } } }
    mutation editAll { editAll { note { id } } }
    mutation open { open { ... on Note { id } } }
    mutation pay { pay { __typename } }
    mutation swap { drop edit { note { id } } }
    mutation mute { drop edit { message } }
    mutation raw { edit { errors } update { affected_rows } }
    mutation update { update { __typename } drop }
  calls:
    - { tool: Edit, root: { edit: { note: { id: n1 } } }, verdict: applied, never: [n1] }
    - { tool: Edit, root: { edit: { message: Not yours } }, verdict: refused, says: ["edit.note: is null: Not yours"] }
    - { tool: Edit, root: { edit: null }, verdict: refused, says: ["edit: is null"] }
    - tool: Edit
      root: { edit: { note: { throws: Slow } } }
      kind: graphql
      verdict: unknown
      says: [Slow, may have been applied]
    - { tool: EditAll, root: { editAll: [{ note: { id: n1 } }, {}] }, verdict: partial, says: [editAll.1.note, n1] }
    - { tool: EditAll, root: { editAll: [] }, verdict: refused }
    - { tool: Open, root: { open: { __typename: Note, id: n1 } }, verdict: applied }
    - { tool: Open, root: { open: { __typename: AlreadyOpenError, message: Since noon } }, verdict: applied }
    - { tool: Open, root: { open: { __typename: Closed, message: For lunch } }, verdict: refused, says: [For lunch] }
    - { tool: Pay, root: { pay: { state: HELD } }, verdict: applied }
    - { tool: Pay, root: { pay: { state: NEW } }, verdict: refused, says: ["pay.state: is NEW"] }
    - { tool: Swap, root: { drop: false, edit: { note: { id: n1 } } }, verdict: applied }
    - { tool: Mute, root: { drop: false, edit: null }, verdict: applied }
    - { tool: Mute, root: { drop: false, edit: { errors: [Busy] } }, verdict: partial }
    - { tool: Raw, root: { edit: { errors: [Busy] }, update: { affected_rows: 0 } }, verdict: applied }
    - {
        tool: Update,
        root: { update: { affected_rows: 0 }, drop: true },
        verdict: partial,
        says: ["update.affected_rows: is 0"],
      }
    - { tool: Update, root: { update: { affected_rows: 1 }, drop: false }, verdict: unconfirmed }

- about: what only looks like a refusal, or like a success
  config: { tools: { pick: { appliedWhen: pick.name } } }
  schema: |
    enum Build { PASSED FAILED }
    type Job { id: ID!, name: String, build: Build }
    type Failure { id: ID!, title: String }
    type DayException { id: ID! }
    type UserError { message: String! }
    type Receipt { number: String }
    type Started { job: Job }
    type JobWithMutationFailure { error: UserError }
    type FormErrors { email: [String!]!, rest: [UserError!]! }
    type Stats { created: Int, failedIds: [ID!] }
    union Skipped = DayException | UserError
    union Maybe = Receipt | UserError
    union Start = Started | JobWithMutationFailure
    union Picked = Job | Receipt
    type RepairPayload { job: Job, failure: Failure }
    type FormPayload { job: Job, errors: FormErrors! }
    type MaybePayload { maybeError: Maybe }
    type AdvisedPayload { job: Job, errors: [UserError!]!, nonFatalErrors: [UserError!], advice: [UserError!] }
    type CodedPayload { success: Boolean!, errorCode: String }
    type BuildPayload { job: Job, status: Build }
    type CountPayload { requested: Int, imported: Int, failureCount: Int, rejectedIds: [ID!], status: String }
    type LoadPayload { requested: Int, errors: [UserError!] }
    type StatsPayload { stats: Stats }
    type AlwaysPayload { job: Job, error: UserError! }
    type Query { job: Job, failure: Failure, day: DayException }
    type Mutation {
      repair: RepairPayload, skip: Skipped, form: FormPayload, maybe: MaybePayload, advise: AdvisedPayload, coded: CodedPayload
      build: BuildPayload, start: [Start!]!, count: CountPayload, load: LoadPayload, stats: StatsPayload, always: AlwaysPayload, pick: Picked
    }
  operations: |
    mutation repair { repair { job { id } } }
    mutation repairMaybe { repair { job @skip(if: true) { id } } }
    mutation skip { skip { ... on DayException { id } } }
    mutation form { form { job { id } } }
    mutation maybe { maybe { maybeError { ... on Receipt { number } } } }
    mutation advise { advise { job { id } } }
    mutation coded { coded { success } }
    mutation build { build { job { id } } }
    mutation start { start { __typename } }
    mutation count { count { imported failureCount rejectedIds status } }
    mutation load { load { requested } }
    mutation stats { stats { stats { created } } }
    mutation always { always { job { id } error { message } } }
    mutation pick { pick { ... on Job { name } } }
  calls:
    - { tool: Repair, root: { repair: { job: &job { id: j1 }, failure: { id: f1 } } }, verdict: applied }
    - { tool: RepairMaybe, root: { repair: {} }, verdict: applied }
    - { tool: Skip, root: { skip: { __typename: DayException, id: d1 } }, verdict: applied }
    - { tool: Form, root: { form: { job: *job, errors: { email: [], rest: [] } } }, verdict: applied }
    - {
        tool: Form,
        root: { form: { errors: { email: [], rest: &late [{ message: Late }] } } },
        verdict: refused,
        says: [Late],
      }
    - { tool: Maybe, root: { maybe: { maybeError: { __typename: Receipt, number: n1 } } }, verdict: applied }
    - { tool: Advise, root: { advise: { job: *job, errors: [], nonFatalErrors: *late } }, verdict: applied }
    - { tool: Advise, root: { advise: { job: *job, errors: [], advice: *late } }, verdict: unconfirmed, says: [Late] }
    - { tool: Coded, root: { coded: { success: true, errorCode: OK } }, verdict: applied }
    - { tool: Coded, root: { coded: { success: false, errorCode: E17 } }, verdict: refused, says: [E17] }
    - { tool: Build, root: { build: { job: *job, status: FAILED } }, verdict: unconfirmed }
    - { tool: Start, root: { start: [&unstarted { __typename: JobWithMutationFailure }] }, verdict: refused }
    - { tool: Start, root: { start: [{ __typename: Started }, *unstarted] }, verdict: partial }
    - {
        tool: Count,
        root: { count: { imported: 0, failureCount: 5 } },
        verdict: unconfirmed,
        says: ["count.failureCount: 5"],
      }
    - { tool: Count, root: { count: { imported: 0, rejectedIds: [r1] } }, verdict: unconfirmed }
    - { tool: Count, root: { count: { status: error } }, verdict: unconfirmed }
    - { tool: Count, root: { count: { imported: 2, failureCount: 0, rejectedIds: [], status: ok } }, verdict: applied }
    - { tool: Load, root: { load: { requested: 3, errors: *late } }, verdict: refused }
    - { tool: Stats, root: { stats: { stats: { created: 5, failedIds: [f1] } } }, verdict: partial, says: [f1] }
    - { tool: Always, root: { always: { error: { message: Denied } } }, verdict: unconfirmed }
    - { tool: Pick, root: { pick: { __typename: Job, name: Ida } }, verdict: applied }
    - { tool: Pick, root: { pick: { __typename: Receipt } }, verdict: refused }

- about: errors that have a severity
  schema: |
    enum Severity { INFO WARNING ERROR }
    type Job { id: ID! }
    type Problem { severity: Severity!, message: String! }
    type SavePayload { job: Job, errors: [Problem!]! }
    type Query { job: Job }
    type Mutation { save: SavePayload }
  operations: |
    mutation save { save { job { id } } }
    mutation read { save { job { id } errors { message } } }
  calls:
    - { tool: Save, root: { save: { errors: [] } }, verdict: applied }
    - {
        tool: Save,
        root: { save: { job: { id: j1 }, errors: [&slow { severity: WARNING, message: Slow }] } },
        verdict: applied,
      }
    - { tool: Save, root: { save: { errors: [*slow] } }, verdict: unconfirmed }
    - {
        tool: Save,
        root: { save: { errors: [*slow, { severity: ERROR, message: Full }] } },
        verdict: refused,
        says: [Full],
      }
    - {
        tool: Read,
        root: { save: { job: { id: j1 }, errors: [*slow] } },
        verdict: applied,
        says: [Slow],
        never: [WARNING],
      }

- about: a default page size beside `last`
  schema: |
    type Query { ids(first: Int, last: Int, before: String): [Int] }
  operations: |
    query ids($size: Int = 20 @mcpToolVariable(maximum: 50), $last: Int @mcpToolVariable(maximum: 50), $before: String) {
      ids(first: $size, last: $last, before: $before)
    }
    query shared($size: Int = 20, $last: Int) { ids(first: $size, last: $last) more: ids(first: $size) }
    query unbounded($size: Int = 20 @mcpToolVariable(maximum: 50), $last: Int) { ids(first: $size, last: $last) }
  calls:
    - { about: it holds going forward, tool: Ids, arguments: {}, variables: {} }
    - { about: it gives way to last, tool: Ids, arguments: { last: 5 }, variables: { size: null, last: 5 } }
    - { about: it moves to last, tool: Ids, arguments: { before: c }, variables: { size: null, last: 20, before: c } }
    - { about: a size that is given stays, tool: Ids, arguments: { size: 1, last: 5 }, variables: { size: 1, last: 5 } }
    - { about: another list needs it, tool: Shared, arguments: { last: 5 }, variables: { last: 5 } }
    - {
        about: without it nothing would bound the page,
        tool: Unbounded,
        arguments: { last: 99 },
        variables: { last: 99 },
      }
