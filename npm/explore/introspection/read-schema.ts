import type { GraphQLSchema } from 'graphql';
import { graphqlErrors } from '../../runtime/answer/index.js';
import { messageOf } from '../../runtime/errors/index.js';
import type { HttpClient } from '../../runtime/http/index.js';
import {
  createRedact,
  DEFAULT_HEADERS,
  DEFAULT_RETRIES,
  type HeaderValues,
  post,
  withDeadline,
  withRetries,
} from '../../runtime/transport/index.js';
import { isObject, valueAt } from '../../support/index.js';
import { type Introspection, schemaFromIntrospection } from './build-schema.js';
import { isAboutTheQuery, type Refusal, refused, timedOut, tooLarge, unreachable, unusableSchema } from './failures.js';
import { FEATURES, type Feature, OPERATION_NAME, probeQuery, schemaQuery } from './query.js';

export interface IntrospectSettings {
  /** Already normalized. */
  schemaHeaders: HeaderValues;
  timeoutMs: number;
  maxResponseBytes: number;
  httpClient: HttpClient;
}

export const INTROSPECTION_LIMITS = { timeoutMs: 60_000, maxResponseBytes: 64 * 1024 * 1024 };

type Reply = Introspection | Refusal;

/** Tried in turn, for a server that limits a query's depth. Nearly every schema has a type with three. */
const WRAPPERS = [9, 7, 5, 4, 3] as const;

/** It needs no Zod, so the command line can ask before that has loaded. */
export async function readSchema(
  endpoint: URL,
  settings: IntrospectSettings,
  wanted = FEATURES,
): Promise<GraphQLSchema> {
  const { schemaHeaders, timeoutMs, maxResponseBytes, httpClient: client } = settings;
  const redact = createRedact({ endpoint, headers: schemaHeaders, caller: {} });
  const request = {
    client,
    url: endpoint,
    headers: { ...DEFAULT_HEADERS, ...schemaHeaders },
    maxResponseBytes,
    isRepeatable: true,
  };
  const late = (): Error => timedOut(timeoutMs);

  const introspection = await withDeadline({ timeoutMs, signals: [], timedOut: late, cancelled: late }, (deadline) =>
    negotiate(wanted, async (query) => {
      const body = JSON.stringify({ query, operationName: OPERATION_NAME });
      const attempt = () => post({ ...request, body }, deadline.signal, { attempts: 0 });
      const answer = await withRetries(DEFAULT_RETRIES, deadline, attempt).catch((error) => {
        throw unreachable(error, redact);
      });
      if (answer.tooLarge) throw tooLarge(answer.status, maxResponseBytes);
      const { json } = answer;
      // Errors beside a schema are about details, such as a default value that the server cannot print.
      if (answer.status < 300 && isObject(valueAt(json, ['data', '__schema']))) return json as Reply;
      const errors = valueAt(json, ['errors']);
      return { answer, errors: Array.isArray(errors) ? graphqlErrors(errors, redact) : [] };
    }),
  );

  try {
    return schemaFromIntrospection(introspection);
  } catch (error) {
    throw unusableSchema(redact(messageOf(error)));
  }
}

/** Asks for everything first, so that a current server gets one request. */
async function negotiate(wanted: Feature[], ask: (query: string) => Promise<Reply>): Promise<Introspection> {
  let reply = await ask(schemaQuery(wanted, WRAPPERS[0]));
  if ('data' in reply) return reply;
  if (!isAboutTheQuery(reply)) throw refused(reply);

  const features: Feature[] = [];
  for (const feature of wanted) if ('data' in (await ask(probeQuery(feature)))) features.push(feature);

  for (const wrappers of WRAPPERS.slice(features.length === wanted.length ? 1 : 0)) {
    reply = await ask(schemaQuery(features, wrappers));
    if ('data' in reply) return reply;
    if (!isAboutTheQuery(reply)) break;
  }
  throw refused(reply);
}
