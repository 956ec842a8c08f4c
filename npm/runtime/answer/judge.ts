// The verdict of each write in an answer that has data. crate/src/emit/python/support/verdict.py is its twin.

import { isObject } from '../../support/index.js';
import type { GraphQLErrorEntry, Verdict, Write } from '../errors/index.js';
import type { Operation, VerdictRules } from '../operation/index.js';
import type { Problem, ResultData } from '../shape/index.js';
import { fieldsOf, hasValue, isEmpty, itemsOf, ownNames, type Path, type Place, placesAt } from './places.js';
import { clears, matches, refuses, unknownNames, type Watched, watchedBy } from './rules.js';

export interface Judgement {
  refusals: Watched[];
  /** What is newer than the schema just where the API tells of a refusal. */
  unjudged: Problem[];
  /** What leaves writes unconfirmed. */
  doubts: Watched[];
  /** A query has none. */
  writes: Write[] | undefined;
}

/** What each kind of rule sees of one write. */
type Seen = Record<'refusals' | 'signs' | 'required' | 'doubts' | 'evidence' | 'items', Watched[]>;

export function judge({ type, rules }: Operation, data: ResultData, errors: GraphQLErrorEntry[]): Judgement {
  const failures = new Failures(errors);
  const signs = watchedBy(rules.refusals, data);
  const required = watchedBy(rules.appliedWhen, data);
  const unmet = required.filter((place) => place.stop !== 'member' && !matches(place) && !failures.hide(place));
  const refusals = onceEach([...signs.filter(refuses), ...unmet]);
  if (type !== 'mutation') return { refusals, unjudged: [], doubts: [], writes: undefined };

  const { evidence = [], items = [] } = rules;
  const seenOf = byWrite(rules, {
    refusals,
    signs,
    required,
    doubts: watchedBy(rules.doubts, data),
    evidence: evidence.flatMap((at) => placesAt(data, at)),
    items: items.flatMap((at) => placesAt(data, at)),
  });
  const doubts: Watched[][] = [];

  function verdictOf(write: Place, seen: Seen): Verdict {
    if (seen.refusals.length > 0) return hasItemsDone(seen) ? 'partial' : 'refused';
    const open = rules.isSettled || seen.required.length > 0 ? [] : doubtsAbout(write, seen);
    if (!failures.touch(write.path)) {
      doubts.push(open);
      return open.length > 0 ? 'unconfirmed' : 'applied';
    }
    // The write has returned if only a field of its result failed, unless that field would have told how it went.
    const isHidden = [...seen.signs, ...seen.required].some((place) => failures.hide(place));
    return open.length > 0 || isHidden || failures.are(write.path) || !hasValue(write.value) ? 'unknown' : 'applied';
  }

  const writes = writesIn(rules, data, []).map((write) => {
    const name = keysOf(write.path);
    return { name, verdict: verdictOf(write, seenOf(name)) };
  });
  if (writes.length === 0 && errors.length > 0) writes.push({ name: '', verdict: 'unknown' });
  const unjudged = refusals.length > 0 ? [] : unknownNames(signs);
  return { refusals, unjudged, doubts: onceEach(doubts.flat()), writes };
}

/** For a write that nothing refuses. With none, it was applied. */
function doubtsAbout(write: Place, { doubts, signs, evidence }: Seen): Watched[] {
  const raised = doubts.filter(matches);
  if (raised.length > 0 || signs.some(clears)) return raised;

  const isOfThisMember = ({ stop }: Place): boolean => stop !== 'member';
  const [selected, unclear] = [evidence.filter(isOfThisMember), signs.filter(isOfThisMember)];
  if (selected.length === 0 && unclear.length > 0) return unclear;
  const shown = selected.length > 0 ? selected : itemsOf(write);
  // An object that a path ends at is a record, which is evidence whatever its fields hold.
  if (shown.some(({ value }) => isObject(value))) return [];
  return shown.every(({ value }) => isEmpty(value)) ? shown : shown.filter(({ value }) => value === false);
}

/** Whether something was done in a list's item that has no refusal, or beside the refusals. */
function hasItemsDone({ refusals, items, required }: Seen): boolean {
  const refused = new Set(refusals.flatMap(({ path }) => listItemsOn(path)));
  // What `appliedWhen` asks for is the only evidence there is.
  const done = required.length > 0 ? required.filter(({ path }) => listItemsOn(path).length > 0) : items;
  return done.some((place) => matches(place) && !refused.has(listItemsOn(place.path).at(-1) as string));
}

/** The outermost first. */
function listItemsOn(path: Path): string[] {
  return path.flatMap((key, index) => (typeof key === 'number' ? ownNames(path.slice(0, index + 1)).join('.') : []));
}

function writesIn(rules: VerdictRules, holder: ResultData, outer: Path): Place[] {
  return fieldsOf(holder).flatMap(([key, value]) => {
    const path = [...outer, key];
    return isObject(value) && isNamespace(rules, path) ? writesIn(rules, value, path) : { path, value, holder };
  });
}

function isNamespace({ namespaces = [] }: VerdictRules, path: Path): boolean {
  return namespaces.some((keys) => keys.join('.') === keysOf(path));
}

/** Sorts the places by the write that they are in. */
function byWrite(rules: VerdictRules, all: Seen): (name: string) => Seen {
  const sorted = new Map<string, Seen>();
  function seenOf(name: string): Seen {
    const seen = sorted.get(name) ?? { refusals: [], signs: [], required: [], doubts: [], evidence: [], items: [] };
    sorted.set(name, seen);
    return seen;
  }
  for (const [kind, places] of Object.entries(all) as [keyof Seen, Watched[]][]) {
    for (const place of places) {
      const { path } = place;
      let depth = 1;
      while (typeof path[depth] === 'string' && isNamespace(rules, path.slice(0, depth))) depth++;
      seenOf(keysOf(path.slice(0, depth)))[kind].push(place);
    }
  }
  return seenOf;
}

/** Several rules may name one place. The first has its say. */
function onceEach(places: Watched[]): Watched[] {
  const first = new Map<string, Watched>();
  for (const place of places) if (!first.has(place.path.join('.'))) first.set(place.path.join('.'), place);
  return [...first.values()];
}

function keysOf(path: Path): string {
  return ownNames(path.filter((key) => typeof key === 'string')).join('.');
}

/** Deeper than any rule, and little work for an error with an endless path. */
const MAX_DEPTH = 32;

/** Where an answer's GraphQL errors are. One with no path may be anywhere. */
class Failures {
  readonly #at = new Set<string>();
  readonly #around = new Set<string>();

  constructor(errors: GraphQLErrorEntry[]) {
    for (const { path = [] } of errors) {
      this.#at.add(keysOf(path));
      for (let depth = Math.min(path.length, MAX_DEPTH); depth > 0; depth--)
        this.#around.add(keysOf(path.slice(0, depth)));
    }
  }

  are(path: Path): boolean {
    return this.#at.has('') || this.#at.has(keysOf(path));
  }

  touch(path: Path): boolean {
    return this.#at.has('') || this.#around.has(keysOf(path));
  }

  /** Whether the place is null because of one. */
  hide({ path, value }: Place): boolean {
    return value === null && this.touch(path);
  }
}
