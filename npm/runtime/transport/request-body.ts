// How a request names its document: by its text, or by the text's hash alone.

import { memoized, sha256 } from '../../support/index.js';
import type { Operation } from '../operation/index.js';
import type { Variables } from '../shape/index.js';

/** Where the hash goes: in `documentId`, or in `extensions.persistedQuery` as Apollo's APQ has it. */
export type PersistedDocuments = 'documentId' | 'apq';

const hashOf = /* @__PURE__ */ memoized(({ text }: Operation) => sha256(text));

export async function requestBody(
  operation: Operation,
  variables: Variables,
  shape: PersistedDocuments | false,
): Promise<string> {
  const operationName = operation.name;
  if (!shape) return JSON.stringify({ query: operation.text, operationName, variables });

  // Copied before the wait, so that what is sent is what was checked.
  const rest = { operationName, variables: JSON.parse(JSON.stringify(variables)) };
  const sha256Hash = await hashOf(operation);
  return JSON.stringify(
    shape === 'documentId'
      ? { documentId: `sha256:${sha256Hash}`, ...rest }
      : { ...rest, extensions: { persistedQuery: { version: 1, sha256Hash } } },
  );
}
