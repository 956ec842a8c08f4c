// Which tools each of `toolSets` has.
import { closest } from 'fastest-levenshtein';
import { OptionsError } from '../../support/index.js';

/** The tools keep the server's order. A pattern that matches none is a mistake, which would hide a tool unnoticed. */
export function tableOfSet<Row>(
  whole: ReadonlyMap<string, Row>,
  set: string,
  patterns: readonly string[],
): Map<string, Row> {
  const names = [...whole.keys()];
  const chosen = new Set(
    patterns.flatMap((pattern, index) => {
      const expression = new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`);
      const matches = names.filter((name) => expression.test(name));
      if (matches.length > 0) return matches;
      const advice = names.length > 0 ? ` The nearest is ${closest(pattern, names)}.` : '';
      const text = `\`toolSets.${set}\` has ${JSON.stringify(pattern)}, which matches no tool.${advice}`;
      throw new OptionsError([{ path: ['toolSets', set, index], text }]);
    }),
  );
  return new Map([...whole].filter(([name]) => chosen.has(name)));
}
