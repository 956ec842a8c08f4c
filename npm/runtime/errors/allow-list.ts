// Recognizes an API's refusal to run a document that it was not given beforehand.
import type { GraphQLErrorEntry } from './errors.js';

/** By the messages and codes in use. Owners can change either, so one match is enough. */
const REFUSALS = [
  {
    signs: ['PersistedQueryNotFound', 'PERSISTED_QUERY_NOT_FOUND', 'PERSISTED_QUERY_NOT_IN_LIST'],
    advice:
      "The operation is not on the API's list of persisted documents. The server's owner should regenerate the list " +
      'and publish it to the API.',
  },
  {
    signs: ['PersistedQueryKeyNotFound', 'PersistedQueryOnly', 'PERSISTED_QUERY_ID_REQUIRED'],
    advice:
      "The API takes only persisted documents, and found no hash where it looks. The server's owner should set " +
      "`persistedDocuments` to the shape that it reads, 'apq' or 'documentId'.",
  },
  {
    signs: ['PersistedQueryNotSupported', 'PERSISTED_QUERY_NOT_SUPPORTED'],
    advice: "The API takes no persisted documents. The server's owner should turn `persistedDocuments` off.",
  },
];

export function adviceOnAllowList(errors: GraphQLErrorEntry[]): string | undefined {
  // An error with a path comes from a resolver, which may be passing on what another service told it.
  if (errors.some(({ path }) => path?.length)) return undefined;
  const seen = new Set(errors.flatMap(({ message, extensions }) => [message, extensions?.code]));
  const refusal = REFUSALS.find(({ signs }) => signs.some((sign) => seen.has(sign)));
  return refusal && `Nothing was run, and calling again will not help. ${refusal.advice}`;
}
