// Apart from `generate`, so that comparing contracts does not load `graphql`.
import { type Engine, instantiate } from '#wasm';

export type DiffFormat = Engine.Format;

/** The changes, or why one of the two contracts cannot be read. */
export function diff(oldContract: string, newContract: string, format: DiffFormat): Engine.Comparison {
  return instantiate().diff(oldContract, newContract, format);
}
