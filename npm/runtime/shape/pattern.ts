// Runs a pattern as crate/src/pattern compiled it, in linear time. A RegExp can take exponential time on a model's text.
import { memoized } from '../../support/index.js';
import type { Pattern } from './types.js';

/** A state's test is the index of a set of code points, or one of the constants. The first accepts, the last starts. */
type Automaton = [sets: [low: number, high: number][][], states: [test: number, ...next: number[]][]];

const [NOTHING, AT_START, AT_END] = [-1, -2, -3];

/** The states that a text has led to, and where each character has been seen to lead from them. */
interface Position {
  states: number[];
  after: Map<string, Position>;
}

const MAX_REMEMBERED_STEPS = 10_000;

const automatonOf = /* @__PURE__ */ memoized(({ automaton }: Pattern) => JSON.parse(automaton) as Automaton);

/** Whether it matches anywhere in the text. */
export function matches(pattern: Pattern, text: string): boolean {
  const automaton = automatonOf(pattern);
  const first: Position = { states: [], after: new Map() };
  const known = new Map<string, Position>();
  let [position, steps] = [first, 0];
  for (const character of text) {
    let next = position.after.get(character);
    if (!next) {
      const states = step(automaton, position.states, character.codePointAt(0), position === first);
      if (!states) return true;
      if (++steps % MAX_REMEMBERED_STEPS === 0) {
        for (const { after } of known.values()) after.clear();
        known.clear();
      }
      const key = states.join();
      next = known.get(key) ?? { states, after: new Map() };
      known.set(key, next);
      position.after.set(character, next);
    }
    position = next;
  }
  return !step(automaton, position.states, undefined, position === first);
}

/** Nothing once it has matched. With no code point, the text has ended. */
function step(
  [sets, states]: Automaton,
  current: number[],
  code: number | undefined,
  isFirst: boolean,
): number[] | undefined {
  const reached = new Set([...current, states.length - 1]);
  const moved = new Set<number>();
  // A set's iterator also meets what is added on the way.
  for (const state of reached) {
    const [test, ...next] = states[state] as Automaton[1][number];
    const passes = test === NOTHING || (test === AT_START && isFirst) || (test === AT_END && code === undefined);
    const takes = code !== undefined && test >= 0 && sets[test]?.some(([low, high]) => low <= code && code <= high);
    if (passes || takes) for (const target of next) (passes ? reached : moved).add(target);
  }
  return reached.has(0) ? undefined : [...moved].sort((a, b) => a - b);
}
