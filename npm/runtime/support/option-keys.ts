// An option that nothing reads must stop start-up: `confirms: true` would start a server that asks nobody.
import { distance } from 'fastest-levenshtein';
import { isObject } from './json.js';

/** Every key of an options type. The compiler refuses a table with one too few or too many. */
export type OptionKeys<Options> = Record<keyof Options, true>;

/** Options that exist, but have no effect here. */
export interface Misplaced {
  keys: object;
  /** Follows the option's name. */
  advice: string;
}

/** A name that holds another, as `schemaHeaders` holds `headers`, is nearer to it than three slips are. */
const CONTAINED_DISTANCE = 2.5;

/** Throws for each key of `given` that is not in `known`. `owner` is how the message names the place. */
export function checkKeys(owner: string, given: unknown, known: object, misplaced: readonly Misplaced[] = []): void {
  if (!isObject(given)) throw new TypeError(`${owner} takes an object of options.`);
  const faults = Object.keys(given).flatMap((key) => {
    if (Object.hasOwn(known, key)) return [];
    const elsewhere = misplaced.find(({ keys }) => Object.hasOwn(keys, key));
    if (elsewhere) return given[key] === undefined ? [] : `\`${key}\` ${elsewhere.advice}`;
    return `\`${key}\` is not an option. The nearest is \`${nearest(key, Object.keys(known))}\`.`;
  });
  if (faults.length > 0) throw new TypeError(faults.map((fault) => `${owner}: ${fault}`).join('\n'));
}

/** The options that one part takes, out of those of the whole. */
export function pickOptions<Options>(given: NoInfer<Options>, keys: OptionKeys<Options>): Options {
  return Object.fromEntries(Object.keys(keys).map((key) => [key, given[key as keyof Options]])) as Options;
}

function nearest(key: string, names: string[]): string | undefined {
  const wrong = key.toLowerCase();
  const ranked = names.map((name) => {
    const right = name.toLowerCase();
    const edits = distance(wrong, right);
    const isContained = right.includes(wrong) || wrong.includes(right);
    return { name, edits, rank: isContained ? Math.min(edits, CONTAINED_DISTANCE) : edits };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.edits - b.edits)[0]?.name;
}
