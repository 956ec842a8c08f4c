/**
 * fast-check's settings. The seed is fixed so that CI fails only for a change; `SEED` and `RUNS` search further.
 * A failure prints its seed and shrinks.
 */
export function propertyRuns(usualRuns: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? usualRuns) };
}
