// Apart from `generate`, so that comparing contracts does not load `graphql`.
import { instantiate } from '#wasm';

export type DiffFormat = 'text' | 'markdown' | 'json';

/** The changes, or why one of the two contracts cannot be read: `file` is 0 for the old one. */
export type Comparison = { output: string; isBreaking: boolean } | { file: 0 | 1; reason: string };

export function diff(oldContract: string, newContract: string, format: DiffFormat): Comparison {
  return instantiate().diff(oldContract, newContract, format);
}
