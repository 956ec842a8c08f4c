// An API with private fields and each kind of paging, for the tests of views.
import type { ServeOptions } from 'graphql-codegen-mcp/server';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { connect, MODERN } from './clients.js';
import { startServer } from './servers.js';

export const IBAN = 'DE02120300';

export const SCHEMA = `
  enum Rank { GUEST FULL }
  type Home { city: String, door: String }
  type Member { id: ID!, name: String!, age: Int, rank: Rank, iban: String, tags: [String!], home: Home
    visits(filter: VisitFilter): Visits }
  input VisitFilter { limit: Int, offset: Int, city: String }
  type Visits { items: [Member!]!, nextPageOffset: Int }
  type Edge { cursor: String!, node: Member! }
  type PageInfo { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
  type Connection { edges: [Edge!]!, pageInfo: PageInfo! }
  type Listed { items: [Member!]!, totalCount: Int! }
  type UserError { message: String!, account: String }
  type Paid { member: Member, userErrors: [UserError!]! }
  type Query {
    member: Member
    members(first: Int, after: String, last: Int, before: String, city: String): Connection!
    listed(limit: Int, offset: Int): Listed!
    numbered(perPage: Int, page: Int): [Member!]!
  }
  type Mutation { pay: Paid }`;

export const club = await generate({
  schema: SCHEMA,
  operations: `
    query member @mcpTool(view: true) { member { name age iban @private rank @private home { city door @private } } }
    fragment Payee on Member { name iban }
    query payee { member { ...Payee iban @private } }
    query members($first: Int, $after: String, $last: Int, $before: String, $city: String) @mcpTool(view: true) {
      members(first: $first, after: $after, last: $last, before: $before, city: $city) {
        edges { cursor node { id name tags iban @private } }
        pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      }
    }
    query listed($limit: Int, $offset: Int) @mcpTool(view: true) {
      listed(limit: $limit, offset: $offset) { totalCount items { name } }
    }
    query numbered($perPage: Int, $page: Int) @mcpTool(view: true) { numbered(perPage: $perPage, page: $page) { name } }
    query visits($filter: VisitFilter) @mcpTool(view: true) {
      member { visits(filter: $filter) { items { name } nextPageOffset } }
    }
    query plain { member { name } }
    mutation pay { pay { member { name iban @private } userErrors { message account @private } } }`,
  config: { tools: { member: { projection: true } } },
});

export const ANN = { name: 'Ann', age: 30, iban: IBAN, rank: 'FULL', home: { city: 'Ulm', door: 'red-17' } };

export function viewOf(result: { _meta?: Record<string, unknown> | undefined }): Record<string, unknown> | undefined {
  return result._meta?.['graphql-codegen-mcp/view'] as Record<string, unknown> | undefined;
}

/** A server whose API always gives `answer`, and a client that has views. */
export async function startClub(answer: object, options: Partial<ServeOptions> = {}) {
  const api = await startApi(replyJson(answer));
  const server = await startServer({
    tools: club.tools,
    endpoint: api.endpoint,
    mutations: 'allow',
    ...options,
  } as ServeOptions);
  const client = await connect(MODERN, server.url, { views: true });
  const call = (name: string, args: Record<string, unknown> = {}) => client.callTool({ name, arguments: args });
  return { ...server, api, client, call };
}
