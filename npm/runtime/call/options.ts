import * as z from 'zod/v4';
import {
  byteLimit,
  callback,
  checked,
  isObject,
  isTextList,
  milliseconds,
  optionsObject,
  settled,
  textList,
  wholeNumber,
  withoutEffect,
} from '../../support/index.js';
import { type Fetch, readEndpoint } from '../http/index.js';
import type { ContextFunction, ExecutableSchema, GraphQLJs, LoadGraphQL } from '../in-process/index.js';
import type { Audit, AuditArguments } from '../telemetry/index.js';
import {
  DEFAULT_RETRIES,
  type HeadersFunction,
  type HeaderValues,
  normalizeHeaders,
  readForwardedNames,
} from '../transport/index.js';

/** No mutation, every mutation, or those with these tool names. */
export type MutationPolicy = 'deny' | 'allow' | readonly string[];

/** It is a function so that a bundle which makes no runtime can leave it out. */
export function runtimeOptions() {
  return optionsObject({
    /** The API's absolute HTTP or HTTPS URL. Give this or `schema`. */
    endpoint: settled(readEndpoint).optional(),
    /** A `GraphQLSchema` with its resolvers, on which operations run in this process. */
    schema: checked<ExecutableSchema>('a GraphQLSchema with its resolvers', isSchema).optional(),
    /** With `schema`, gives the resolvers' context. It is asked once for each operation. `{}` by default. */
    context: callback<ContextFunction>().optional(),
    /** With `schema`, the `graphql` module that built it. It is needed only where that cannot be found, as in a bundle. */
    graphql: settled(readGraphQL).optional(),
    /** Sent with every request, such as `{ authorization: 'Bearer ...' }`. A function is asked once for each call. */
    headers: settled((given: HeaderValues | HeadersFunction, refuse) =>
      typeof given === 'function' ? given : normalizeHeaders(given, (fault) => refuse(`has ${fault}`)),
    ).default({}),
    /** The names of the caller's headers to pass on. None by default. */
    forwardHeaders: settled(readForwardedNames).default([]),
    /** Which mutations may be sent: `'deny'` (the default), `'allow'`, or a list of tool names. */
    mutations: checked<MutationPolicy>(
      "'deny', 'allow' or a list of tool names",
      (value) => value === 'deny' || value === 'allow' || isTextList(value),
    ).default('deny'),
    /** Keys that a client adds to every call, such as `toolCallId`. A tool with no such argument drops them. */
    ignoreArguments: textList('a list of argument names').default([]),
    /** For the whole call: the `headers` function, the queue, every attempt and the waits between them. 20 s by default. */
    timeoutMs: milliseconds().default(20_000),
    /** The most requests at the API at once. Further calls wait their turn. 64 by default. */
    maxConcurrency: wholeNumber(1).default(64),
    /** The most bytes of an answer to read, counted after decompression. 10 MiB by default. */
    maxResponseBytes: wholeNumber(1).default(10 * 1024 * 1024),
    /** The largest result of a tool, as JSON. It does not bind `execute`. 100 kB by default, and `false` for no limit. */
    maxResultBytes: byteLimit().default(100_000),
    /** The most bytes of files that one call may upload, and that one result may carry. 5 MiB by default. */
    maxFileBytes: wholeNumber(1).default(5 * 1024 * 1024),
    /** Sends each document's SHA-256 hash, in this shape, and never its text. Off by default. */
    persistedDocuments: z.literal(['documentId', 'apq', false]).default(false),
    /** How many more times a query is sent after a network error, throttling, 502, 503 or 504. 2 by default. */
    retries: wholeNumber(0, 100).default(DEFAULT_RETRIES),
    /** Returns data that comes with GraphQL errors, with the errors under its key `__errors`, instead of failing. */
    partialData: z.boolean().default(false),
    /** Gets one record for each tool call. Off by default, and a line on stderr under `serve`. */
    audit: callback<Audit>().optional(),
    /** Picks what a call's audit record keeps of its arguments. By default, nothing. */
    auditArguments: callback<AuditArguments>().optional(),
    /** `'pool'` keeps connections of its own, and goes by the environment's proxy. It needs Node. `'fetch'` by default. */
    httpClient: z.literal(['fetch', 'pool']).default('fetch'),
    /** Replaces the HTTP client, for this API alone. */
    fetch: callback<Fetch>().optional(),
  });
}

export interface RuntimeOptions extends z.input<ReturnType<typeof runtimeOptions>> {}

export type RuntimeSettings = z.output<ReturnType<typeof runtimeOptions>>;

const ONLY_OVER_HTTP = [
  'endpoint',
  'headers',
  'forwardHeaders',
  'upstreamAuth',
  'persistedDocuments',
  'retries',
  'fetch',
];
const ONLY_IN_PROCESS = ['context', 'graphql'];

/** Fits a shape that has the runtime's options to the kind of API that `given` names: an endpoint, or a schema. */
export function forApiOf<Shape extends z.ZodRawShape>(given: unknown, shape: Shape): Shape {
  const refuse = (keys: string[], advice: string): z.ZodRawShape =>
    withoutEffect(Object.fromEntries(Object.entries(shape).filter(([key]) => keys.includes(key))), advice);
  const { endpoint, schema } = isObject(given) ? given : {};
  if (schema !== undefined) {
    return { ...shape, ...refuse(ONLY_OVER_HTTP, 'has no effect with `schema`, which sends no request') };
  }
  const missing = checked(
    'an HTTP or HTTPS URL, such as https://api.example/graphql, unless there is a `schema`',
    () => false,
  );
  return {
    ...shape,
    ...refuse(ONLY_IN_PROCESS, 'needs `schema`'),
    ...(endpoint === undefined && { endpoint: missing }),
  };
}

function isSchema(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object GraphQLSchema]';
}

function readGraphQL(given: GraphQLJs, refuse: (fault: string) => Error): LoadGraphQL {
  const parts = [given?.GraphQLSchema, given?.execute, given?.parse, given?.validate];
  if (parts.every((part) => typeof part === 'function')) return () => given;
  throw refuse("must be the module, from `import * as graphql from 'graphql'`");
}
