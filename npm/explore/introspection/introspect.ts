import type { GraphQLSchema } from 'graphql';
import * as z from 'zod/v4';
import { readEndpoint } from '../../runtime/http/index.js';
import { type HeaderValues, normalizeHeaders } from '../../runtime/transport/index.js';
import { milliseconds, optionsObject, parseOptions, settled, wholeNumber } from '../../support/index.js';
import { INTROSPECTION_LIMITS, readSchema } from './read-schema.js';

export function introspectOptions() {
  return optionsObject({
    /** Sent with introspection, and with nothing else. */
    schemaHeaders: settled((given: HeaderValues, refuse) =>
      normalizeHeaders(given, (fault) => refuse(`has ${fault}`)),
    ).default({}),
    /** For all of its requests together. 60 s by default. */
    timeoutMs: milliseconds().default(INTROSPECTION_LIMITS.timeoutMs),
    /** The most bytes of an answer to read, counted after decompression. 64 MiB by default. */
    maxResponseBytes: wholeNumber(1).default(INTROSPECTION_LIMITS.maxResponseBytes),
    /** As the runtime's option. `'fetch'` by default. */
    httpClient: z.literal(['fetch', 'pool']).default('fetch'),
  });
}

export interface IntrospectOptions extends z.input<ReturnType<typeof introspectOptions>> {}

/** Reads an API's schema. It rejects with an `OperationError`, or with a `TypeError` for a bad URL or option. */
export async function introspect(url: string | URL, options: IntrospectOptions = {}): Promise<GraphQLSchema> {
  const settings = parseOptions('introspect', introspectOptions(), options);
  return readSchema(parseUrl(url), settings);
}

export function parseUrl(url: string | URL): URL {
  return readEndpoint(url, (fault) => new TypeError(`The API's URL ${fault}.`), 'headers');
}
