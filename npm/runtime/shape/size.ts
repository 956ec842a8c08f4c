// The limits on arguments, which hold before anything else looks at them.
import type { Problem } from './types.js';

/** Checks recurse, so arguments nested a few thousand deep would overflow the stack. */
const MAX_ARGUMENT_DEPTH = 128;

/** A model's longest answer holds about this many. A user's own Zod schema may keep a kilobyte for each wrong one. */
const MAX_ARGUMENT_VALUES = 50_000;

/** The measure gives the problem of a value that lies `depth` deep. What it is given adds up. */
export function createMeasure(
  maxValues = MAX_ARGUMENT_VALUES,
): (value: unknown, depth?: number) => Problem | undefined {
  let count = 0;
  function excessIn(value: unknown, depth: number): string | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth >= MAX_ARGUMENT_DEPTH) return `nest deeper than the limit of ${MAX_ARGUMENT_DEPTH} levels`;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) {
      const excess =
        ++count > maxValues ? `hold more than the limit of ${maxValues} values` : excessIn(inner, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }
  return (value, depth = 0) => {
    const excess = excessIn(value, depth);
    return excess ? { path: [], message: `the arguments ${excess}` } : undefined;
  };
}
