# Each group is one API. A call's `root` is what its resolvers give, where `{ throws }` fails a field.
# `says` is in the text that the model gets, and `never` is not.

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
    type Mutation { save: SavePayload, flag: FlagPayload, fault: FaultPayload, send: SendPayload, clear: [UserError!] }
    type UserError { message: String! }
  operations: |
    mutation save { save { note { id } } }
    mutation flag { flag { note { id } } }
    mutation flagAlone { flag { ok } }
    mutation fault { fault { note { id } } }
    mutation send { send { mail { success } } }
    mutation clear { clear { message } }
  calls:
    - { tool: Save, root: { save: { errors: null } }, verdict: applied }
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
    - { tool: Edit, root: { edit: { note: { throws: Slow } } }, verdict: unknown, says: [Slow, may have been applied] }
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
