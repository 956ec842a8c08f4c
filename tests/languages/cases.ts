// Reads cases.yaml, and plays the API of a call.
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { buildSchema, GraphQLError, type GraphQLFieldResolver, graphql } from 'graphql';
import type { Verdict } from 'graphql-codegen-mcp/runtime';
import { parse } from 'yaml';
import type { GraphQLRequest } from '../support/backend.js';
import type { Input } from '../support/codegen.js';
import { listen } from '../support/listen.js';

export interface Suite extends Input {
  about: string;
  calls: Call[];
}

export interface Call {
  about?: string;
  tool: string;
  arguments?: Record<string, unknown>;
  headers?: Record<string, string>;
  /** What follows the endpoint's origin. */
  path?: string;
  /** The document is executed against it. A field whose value is `{ throws }` fails with that message. */
  root?: object;
  /** In place of `root`. A text is sent as it is. */
  body?: unknown;
  status?: number;
  answerHeaders?: Record<string, string>;
  encoding?: BufferEncoding;

  /** Of the error. It is `rejected` for a write that is refused or partial, and otherwise the call succeeds without it. */
  kind?: string;
  /** Every write states one. */
  verdict?: Verdict;
  /** As the API gets them. */
  variables?: object;
  /** Less its `__note`. */
  data?: object;
  /** The whole text of the error, or of the `__note`. */
  lines?: string[];
  /** What the text that the model gets has, and has not. */
  says?: string[];
  never?: string[];
  /** The answer lacks a null that the operation selects, which only a tool takes. */
  dropsNulls?: boolean;
  /** The TypeScript error names an option that Python has not. */
  hasOwnAdvice?: boolean;
}

export const suites: Suite[] = parse(readFileSync(new URL('cases.yaml', import.meta.url), 'utf8'));

export function kindOf({ kind, verdict }: Call): string {
  return kind ?? (verdict === 'refused' || verdict === 'partial' ? 'rejected' : 'ok');
}

const fieldResolver: GraphQLFieldResolver<Record<string, { throws?: string }>, unknown> = (parent, _, __, info) => {
  const value = parent[info.fieldName];
  return value?.throws ? new GraphQLError(value.throws) : value;
};

export async function bodyOf({ schema }: Suite, { body, root = {} }: Call, request: Omit<GraphQLRequest, 'headers'>) {
  const { query: source, variables: variableValues } = request;
  return body ?? graphql({ schema: buildSchema(schema), source, variableValues, rootValue: root, fieldResolver });
}

export async function startApi(suite: Suite, call: Call): Promise<{ endpoint: string; requests: GraphQLRequest[] }> {
  const requests: GraphQLRequest[] = [];
  const origin = await listen(async (incoming, response) => {
    const request = (await json(incoming)) as GraphQLRequest;
    requests.push(request);
    const body = await bodyOf(suite, call, request);
    response.writeHead(call.status ?? 200, {
      'content-type': 'application/json',
      connection: 'close',
      ...call.answerHeaders,
    });
    response.end(Buffer.from(typeof body === 'string' ? body : JSON.stringify(body), call.encoding));
  });
  return { endpoint: origin + (call.path ?? '/graphql'), requests };
}
