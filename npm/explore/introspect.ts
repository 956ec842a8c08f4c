import { buildClientSchema, type GraphQLSchema, type IntrospectionQuery } from 'graphql';
import { graphqlErrors } from '../runtime/answer/index.js';
import { messageOf } from '../runtime/errors/index.js';
import { checkKeys, isObject, type OptionKeys, valueAt } from '../runtime/support/index.js';
import {
  checkEndpoint,
  createRedact,
  DEFAULT_HEADERS,
  type HeaderValues,
  normalizeHeaders,
  postWithRetries,
  settleLimits,
  withDeadline,
} from '../runtime/transport/index.js';
import {
  isAboutTheQuery,
  type Refusal,
  refused,
  timedOut,
  tooLarge,
  unreachable,
  unusableSchema,
} from './introspection/failures.js';
import { FEATURES, type Feature, OPERATION_NAME, probeQuery, schemaQuery } from './introspection/query.js';

export interface IntrospectOptions {
  /** Sent with introspection, and with nothing else. */
  schemaHeaders?: HeaderValues | undefined;
  /** For all of its requests together. 60 s by default. */
  timeoutMs?: number | undefined;
  /** The most bytes of an answer to read, counted after decompression. 64 MiB by default. */
  maxResponseBytes?: number | undefined;
}

export const INTROSPECT_KEYS: OptionKeys<IntrospectOptions> = {
  schemaHeaders: true,
  timeoutMs: true,
  maxResponseBytes: true,
};

type Reply = { data: IntrospectionQuery } | Refusal;

/** Tried in turn, for a server that limits a query's depth. Nearly every schema has a type with three. */
const WRAPPERS = [9, 7, 5, 4, 3] as const;

/** Reads an API's schema. It rejects with an `OperationError`, or with a `TypeError` for a bad URL or option. */
export async function introspect(url: string | URL, options: IntrospectOptions = {}): Promise<GraphQLSchema> {
  checkKeys('introspect', options, INTROSPECT_KEYS);
  const { schemaHeaders = {}, timeoutMs = 60_000, maxResponseBytes = 64 * 1024 * 1024 } = options;
  const endpoint = checkEndpoint(url, "The API's URL", 'headers');
  const { retries } = settleLimits({ timeoutMs, maxResponseBytes }, 'introspect');
  const given = normalizeHeaders(schemaHeaders, (fault) => new TypeError(`The schema headers have ${fault}.`));
  const redact = createRedact(endpoint, given, {});
  const request = { url: endpoint.href, headers: { ...DEFAULT_HEADERS, ...given }, maxResponseBytes };
  const late = (): Error => timedOut(timeoutMs);

  const data = await withDeadline({ timeoutMs, signals: [], timedOut: late, cancelled: late }, (deadline) =>
    negotiate(async (query) => {
      const body = JSON.stringify({ query, operationName: OPERATION_NAME });
      const answer = await postWithRetries({ ...request, body }, retries, deadline, { attempts: 0 }).catch((error) => {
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
    // Real schemas break rules that have no bearing on a client: GitHub's fails graphql 17's `validateSchema`.
    return buildClientSchema(data, { assumeValid: true });
  } catch (error) {
    throw unusableSchema(redact(messageOf(error)));
  }
}

/** Asks for everything first, so that a current server gets one request. */
async function negotiate(ask: (query: string) => Promise<Reply>): Promise<IntrospectionQuery> {
  let reply = await ask(schemaQuery(FEATURES, WRAPPERS[0]));
  if ('data' in reply) return reply.data;
  if (!isAboutTheQuery(reply)) throw refused(reply);

  const features: Feature[] = [];
  for (const feature of FEATURES) if ('data' in (await ask(probeQuery(feature)))) features.push(feature);

  for (const wrappers of WRAPPERS.slice(features.length === FEATURES.length ? 1 : 0)) {
    reply = await ask(schemaQuery(features, wrappers));
    if ('data' in reply) return reply.data;
    if (!isAboutTheQuery(reply)) break;
  }
  throw refused(reply);
}
