// Cuts out of a query the objects that absent variables would leave empty. crate/src/build/omissions.rs finds them.
import { memoized, valueAt } from '../../support/index.js';
import type { Operation } from '../operation/index.js';
import type { Variables } from '../shape/index.js';

/** The texts of one operation that keep their hash, and their parsed form, between calls. */
const MAX_KEPT = 64;

const keptOf = /* @__PURE__ */ memoized((_: Operation) => new Map<string, Operation>());

/** The operation with the text to send for these variables. */
export function withoutEmptyObjects(operation: Operation, variables: Variables): Operation {
  if (!operation.omissions) return operation;
  let [text, from] = ['', 0];
  for (const [start, end, ...names] of operation.omissions) {
    if (start < from || names.some((name) => valueAt(variables, [name]) !== undefined)) continue;
    text += operation.text.slice(from, start);
    from = end;
  }
  if (from === 0) return operation;
  text += operation.text.slice(from);

  const kept = keptOf(operation);
  const sent = kept.get(text) ?? { ...operation, text };
  if (kept.size < MAX_KEPT) kept.set(text, sent);
  return sent;
}
