// An API that refuses in every way, and calls with the words that a model must get.
import { buildSchema, GraphQLError, graphql } from 'graphql';
import { expect } from 'vitest';
import { startBackend } from '../support/backend.js';

export const schema = `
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
  type Mutation { place: PlacePayload, cancel: CancelPayload, ship: [ShipResult!]!, open: Order, openOrFail: Order!, billing: BillingOps }`;

export const operations = `
  mutation place { place { order { id } } }
  mutation cancel { cancel { order { id } } }
  mutation ship { ship { ... on Order { id } } }
  mutation open { open { id note } }
  mutation openOrFail { openOrFail { total } }
  mutation both { open { id } place { order { id } } }
  mutation bill { billing { charge { order { id } } refund { order { id } } } }`;

const order = { __typename: 'Order', id: 'o7' };
const fails = () => new GraphQLError('Out of order');
const TAKEN = [{ message: 'Sold out', code: 'STOCK' }];
const REFUSED = 'was refused: do not report it as done. Some APIs keep a part of what they refuse.';
const APPLIED = 'was applied: do not repeat it.';
const UNKNOWN = 'may have been applied: check before calling again.';
const PARTIAL = 'The change was applied in part: do not repeat what was done.';
const DATA = 'The data that came with it:';

export const successes: [tool: string, root: object, data: object][] = [
  ['Place', { place: { order, userErrors: [] } }, { place: { order: { id: 'o7' } } }],
  ['Cancel', { cancel: { success: true, message: 'Done', order } }, { cancel: { order: { id: 'o7' } } }],
  [
    'Ship',
    { ship: [order, { __typename: 'Deferred' }] },
    { __note: expect.stringContaining('ship.1: Deferred'), ship: [{ id: 'o7' }, { __typename: 'Deferred' }] },
  ],
];

export const failures = [
  {
    about: 'a list of errors',
    tool: 'Place',
    root: { place: { order, userErrors: TAKEN } },
    kind: 'rejected',
    effect: 'unknown',
    lines: [
      'Place was refused by the API:',
      '- place.userErrors.0: Sold out (STOCK)',
      `The change ${REFUSED}`,
      `${DATA} {"place":{"order":{"id":"o7"}}}`,
    ],
  },
  {
    about: 'a flag',
    tool: 'Cancel',
    root: { cancel: { success: false, message: 'Already shipped' } },
    kind: 'rejected',
    effect: 'unknown',
    lines: ['Cancel was refused by the API:', '- cancel.success: is false: Already shipped', `The change ${REFUSED}`],
  },
  {
    about: 'a member',
    tool: 'Ship',
    root: { ship: [{ __typename: 'TooLate', message: 'The van has left' }, order] },
    kind: 'rejected',
    effect: 'unknown',
    lines: [
      'Ship was refused in part by the API:',
      '- ship.0: TooLate: The van has left',
      PARTIAL,
      `${DATA} {"ship":[{"__typename":"TooLate"},{"id":"o7"}]}`,
    ],
  },
  {
    about: 'a later write that is refused',
    tool: 'Both',
    root: { open: order, place: { userErrors: TAKEN } },
    kind: 'rejected',
    effect: 'unknown',
    lines: [
      'Both was refused in part by the API:',
      '- place.userErrors.0: Sold out (STOCK)',
      PARTIAL,
      `\`open\` ${APPLIED}`,
      `\`place\` ${REFUSED}`,
      `${DATA} {"open":{"id":"o7"},"place":{"order":null}}`,
    ],
  },
  {
    about: 'a later write that fails',
    tool: 'Both',
    root: { open: order, place: fails },
    kind: 'graphql',
    effect: 'unknown',
    lines: [
      'Both failed: the API reported errors (HTTP 200):',
      '- place: Out of order',
      `\`open\` ${APPLIED}`,
      `\`place\` ${UNKNOWN}`,
      `${DATA} {"open":{"id":"o7"},"place":null}`,
    ],
  },
  {
    about: 'a write of a namespace that fails',
    tool: 'Bill',
    root: { billing: { charge: { order }, refund: fails } },
    kind: 'graphql',
    effect: 'unknown',
    lines: [
      'Bill failed: the API reported errors (HTTP 200):',
      '- billing.refund: Out of order',
      `\`billing.charge\` ${APPLIED}`,
      `\`billing.refund\` ${UNKNOWN}`,
      `${DATA} {"billing":{"charge":{"order":{"id":"o7"}},"refund":null}}`,
    ],
  },
  {
    about: 'a field of the result that fails',
    tool: 'Open',
    root: { open: { ...order, note: fails } },
    kind: 'graphql',
    effect: 'applied',
    lines: [
      'Open failed: the API reported errors (HTTP 200):',
      '- open.note: Out of order',
      `The change ${APPLIED}`,
      `${DATA} {"open":{"id":"o7","note":null}}`,
    ],
  },
  {
    about: 'the field that would have told, failing',
    tool: 'Place',
    root: { place: { order, userErrors: fails } },
    kind: 'graphql',
    effect: 'unknown',
    lines: [
      'Place failed: the API reported errors (HTTP 200):',
      '- place.userErrors: Out of order',
      `The change ${UNKNOWN}`,
      `${DATA} {"place":{"order":{"id":"o7"}}}`,
    ],
  },
  {
    about: 'a null that reaches the top',
    tool: 'OpenOrFail',
    root: { openOrFail: { total: fails } },
    kind: 'graphql',
    effect: 'unknown',
    lines: [
      'OpenOrFail failed: the API reported errors (HTTP 200):',
      '- openOrFail.total: Out of order',
      `The change ${UNKNOWN}`,
    ],
  },
];

const executable = buildSchema(schema);

export const answer = (source: string, rootValue: object) => graphql({ schema: executable, source, rootValue });

export const startShop = (root: object) => startBackend(({ query }) => answer(query, root));
