import { log } from '../../support/index.js';

const MAX_TOOLS = 100;

/**
 * Of a name, a description and an input schema. The mean is from 1.4 to 1.8 kB on five real APIs. Measuring the list
 * itself would build every schema, which start-up puts off.
 */
const TYPICAL_KB = 1.5;
const TOKENS_PER_KB = 250;

/** For an owner who has not chosen a `discovery`. */
export function noteLongList(count: number): void {
  if (count <= MAX_TOOLS) return;
  const kB = Math.round((count * TYPICAL_KB) / 10) * 10;
  log(
    `Listing ${count} tools costs a model roughly ${kB} kB (${Math.round((kB * TOKENS_PER_KB) / 1000)},000 tokens), at a typical ${TYPICAL_KB} kB each. ` +
      "Set `discovery: 'search'` (--discovery search) to list a search of under 3 kB, or `'list'` to keep the list.",
  );
}
