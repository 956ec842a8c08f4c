// Which tools each of `toolSets` has.
import { closest } from 'fastest-levenshtein';
import { OptionsError } from '../../support/index.js';
import type { HandlerSettings } from '../options.js';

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

/** Whether the route of this set, or of all the tools, has `auth.challengeInResult`. */
export function challengesInResult({ auth, toolSets = {} }: HandlerSettings, set: string | undefined): boolean {
  const chosen = auth?.challengeInResult ?? false;
  if (typeof chosen === 'boolean') return chosen;
  const index = chosen.findIndex((name) => !Object.hasOwn(toolSets, name));
  if (index < 0) return set !== undefined && chosen.includes(set);
  const text = `\`auth.challengeInResult\` has ${JSON.stringify(chosen[index])}, which is not among \`toolSets\`.`;
  throw new OptionsError([{ path: ['auth', 'challengeInResult', index], text }]);
}
