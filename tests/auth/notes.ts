// A small API whose tools have scopes and variables that are bound to claims.
import type { TypedDocument } from 'graphql-codegen-mcp/runtime';
import { type Generated, generate } from '../support/codegen.js';

export type Notes = Generated & { myNotes: TypedDocument<Record<string, unknown>, Record<string, unknown>> };

export async function generateNotes(): Promise<Notes> {
  const generated = await generate({
    schema: `
      type Query { motd: String, notes(owner: String!, roles: [String!], first: Int): [String!] }
      type Mutation { clear: Boolean }
    `,
    operations: `
      query motd { motd }
      query myNotes($owner: String!, $roles: [String!], $first: Int) { notes(owner: $owner, roles: $roles, first: $first) }
      mutation clear { clear }
    `,
    config: {
      tools: {
        myNotes: {
          scopes: ['notes:read'],
          variables: { owner: { from: { claim: 'email' } }, roles: { from: { claim: 'realm_access.roles' } } },
        },
        clear: { scopes: ['notes:write', 'notes:delete'] },
      },
    },
  });
  return { ...generated, myNotes: generated.exports.MyNotesDocument as Notes['myNotes'] };
}

export const ANY_ANSWER = { data: { motd: 'Hello', notes: [], clear: true } };
