import type { ResultData } from '../module/index.js';
import { abridge } from './api-errors.js';
import type { GraphQLErrorEntry } from './errors.js';

/**
 * The errors travel in the data, because some clients show a model nothing but `structuredContent`. Output schemas
 * are open, so clients accept the key, and GraphQL reserves names that start with two underscores.
 */
export function withPartialErrors(data: ResultData, errors: GraphQLErrorEntry[]): ResultData {
  return { ...data, __errors: abridge(errors) };
}

/** The errors that came with data under `partialData: true`. It is empty when the data is whole. */
export function partialErrors(data: object): readonly GraphQLErrorEntry[] {
  return '__errors' in data && Array.isArray(data.__errors) ? data.__errors : [];
}
