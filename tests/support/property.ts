import { isReleaseTier } from './tier.js';

/**
 * fast-check's settings. The seed is fixed so that CI fails only for a change; `SEED` and `RUNS` search further.
 * A failure prints its seed, and shrinks unless `NO_SHRINK` is set.
 */
export function propertyRuns(
  usualRuns: number,
  releaseRuns = usualRuns,
): { seed: number; numRuns: number; endOnFailure: boolean } {
  const { SEED = 1, RUNS = isReleaseTier ? releaseRuns : usualRuns, NO_SHRINK } = process.env;
  return { seed: Number(SEED), numRuns: Number(RUNS), endOnFailure: Boolean(NO_SHRINK) };
}
