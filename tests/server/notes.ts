// A small API for the server's tests: its generated tools, and a backend that runs them.
import type { IncomingHttpHeaders } from 'node:http';
import { json } from 'node:stream/consumers';
import type { TypedDocument } from 'graphql-codegen-mcp/runtime';
import { generate } from '../support/codegen.js';
import { listen } from '../support/listen.js';

export const notes = await generate({
  schema: `
    type Query { echo(text: String): String  mine(owner: String!): String  secret: String }
    type Mutation { add(text: String!): String  wipe: String }
  `,
  operations: `
    "Say it back" query echo($text: String) { echo(text: $text) }
    "List my notes" query mine($owner: String!) { mine(owner: $owner) }
    "Read the secret" query secret { secret }
    "Add a note" mutation add($text: String!) { add(text: $text) }
    "Delete every note" mutation wipe { wipe }
  `,
  config: {
    tools: { secret: { scopes: ['secrets'] }, mine: { variables: { owner: { from: { header: 'x-user' } } } } },
  },
});

type Text = { text?: string };
export const EchoDocument = notes.exports.EchoDocument as TypedDocument<{ echo: string }, Text>;
export const MineDocument = notes.exports.MineDocument as TypedDocument<{ mine: string }, Text>;
export const AddDocument = notes.exports.AddDocument as TypedDocument<{ add: string }, Text>;

export interface NotesApi {
  endpoint: string;
  requests: { operationName: string; variables: Record<string, string>; headers: IncomingHttpHeaders }[];
  /** How many requests were dropped before their answer. */
  aborted: number;
  /** Keeps back every answer until the function returned is called. */
  hold(): () => void;
}

/** Each operation answers with the value of its one variable, or `done`. */
export async function startNotesApi(): Promise<NotesApi> {
  let held: Promise<void> | undefined;
  const origin = await listen(async (request, response) => {
    const { operationName, variables = {} } = (await json(request)) as NotesApi['requests'][number];
    api.requests.push({ operationName, variables, headers: request.headers });
    response.on('close', () => {
      if (!response.writableEnded) api.aborted++;
    });
    await held;
    const data = { [operationName]: Object.values(variables)[0] ?? 'done' };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
  });

  const api: NotesApi = {
    endpoint: `${origin}/graphql`,
    requests: [],
    aborted: 0,
    hold() {
      let release = () => {};
      held = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
  };
  return api;
}
