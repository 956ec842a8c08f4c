// The API that the snippets speak of: the clinic's schema, and what the pages add to it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/support/paths.js';
import { type Backend, startBackend } from '../support/backend.js';
import { mockApi } from '../support/mock-api.js';

export const clinicFile = (file: string) => readFileSync(join(root, 'examples/clinic', file), 'utf8');

export const schema = `${clinicFile('schema.graphql')}
  scalar DateTime scalar Colour scalar Money scalar JSON scalar Upload
  enum PayStep { DONE ON_HOLD }
  type Held { until: Int }
  union PayResult = _E_Clinic | Held
  type PayPayload { charged: Boolean, step: PayStep, result: PayResult, problems: [String!] }
  type Repository { openIssueCount: Int! }
  type Member { name: String!, joined: Int!, iban: String }
  type MemberPageInfo { hasNextPage: Boolean!, endCursor: String }
  type Members { nodes: [Member!]!, pageInfo: MemberPageInfo! }
  input TextFilter { includes: String, equalTo: String }
  input TicketFilter { title: TextFilter, status: TextFilter }
  extend type Query {
    tickets(filter: TicketFilter): [ID!]!
    members(first: Int, after: String): Members!
    clinics(city: String!): [Clinic!]!
    echo(text: String): String
    appointments(email: String!): [Appointment!]!
    orders(first: Int, archived: Boolean): [ID!]!
    repository(owner: String!, name: String!): Repository!
  }
  extend type Mutation { pay: PayPayload! retryImport: PayPayload! }`;

export const searchClinicByCity = `# Search clinics\n${clinicFile('operations/searchClinicByCity.graphql')}`;

const respond = mockApi(schema);

export function startApi(): Promise<Backend> {
  return startBackend(({ query, variables = {} }) => ({ data: respond(query, variables, 1) }));
}

/** Replaces each key of `addresses` in a snippet. It throws if a URL is left that is not one of their values. */
export function onLoopback(text: string, addresses: Record<string, string>): string {
  const local = Object.entries(addresses).reduce((result, [from, to]) => result.replaceAll(from, to), text);
  const originsIn = (source: string): string[] => source.match(/https?:\/\/[\w.:-]+/g) ?? [];
  const ours = Object.values(addresses).flatMap(originsIn);
  const foreign = originsIn(local).find((origin) => !ours.includes(origin));
  if (foreign) throw new Error(`This snippet would reach ${foreign}. Give the test a stand-in for it.`);
  return local;
}
