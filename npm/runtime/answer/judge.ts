// The verdict of each write in an answer that has data. crate/src/emit/python/support/verdict.py is its twin.

import { isObject } from '../../support/index.js';
import type { GraphQLErrorEntry, Verdict, Write } from '../errors/index.js';
import type { Operation, Rule, Steps } from '../operation/index.js';
import type { Problem, ResultData } from '../shape/index.js';
import { fieldsOf, hasValue, isEmpty, itemsOf, ownNames, type Place, placesAt, type ResponsePath } from './places.js';
import { clears, matches, refuses, unknownNames } from './rules.js';

interface Judgement {
  refusals: Place[];
  /** What is newer than the schema just where the API tells of a refusal. */
  unjudged: Problem[];
  /** What leaves writes unconfirmed. */
  doubts: Place[];
  /** A query has none. */
  writes?: Write[];
}

export function judge({ type, rules }: Operation, data: ResultData, errors: GraphQLErrorEntry[]): Judgement {
  if (type !== 'mutation' && !rules.refusals && !rules.appliedWhen) return { refusals: [], unjudged: [], doubts: [] };
  const failures = failuresOf(errors);

  /** What the rules see of the write with this name, or of the whole answer. */
  function look(name?: string) {
    const isInside = ({ at }: Rule): boolean => !name || `${keysOf(at)}.`.startsWith(`${name}.`);
    const places = (some: readonly Rule[] = []): Place[] =>
      some.filter(isInside).flatMap((rule) => placesAt(data, rule));
    const [signs, required] = [places(rules.refusals), places(rules.appliedWhen)];
    const unmet = required.filter((place) => place.stop !== 'member' && !matches(place) && !failures.hide(place));
    return { places, signs, required, refusals: [...signs.filter(refuses), ...unmet] };
  }

  const whole = look();
  const refusals = onceEach(whole.refusals);
  if (type !== 'mutation') return { refusals, unjudged: [], doubts: [] };
  const [evidence, items] = [rules.evidence, rules.items].map((paths) => paths?.map((at) => ({ at })));
  const doubts: Place[][] = [];

  function verdictOf(write: Place): Verdict {
    const { places, signs, required, refusals } = look(keysOf(write.path));
    if (refusals.length > 0) return hasItemsDone(refusals, places(items), required) ? 'partial' : 'refused';
    const isSettled = rules.isSettled || required.length > 0;
    const open = isSettled ? [] : doubtsAbout(write, places(rules.doubts), signs, places(evidence));
    if (!failures.touch(write.path)) {
      doubts.push(open);
      return open.length > 0 ? 'unconfirmed' : 'applied';
    }
    // The write has returned if only a field of its result failed, unless that field would have told how it went.
    const isHidden = [...signs, ...required].some(failures.hide);
    return open.length > 0 || isHidden || failures.are(write.path) || !hasValue(write.value) ? 'unknown' : 'applied';
  }

  const namespaces = rules.namespaces?.map(keysOf) ?? [];
  const writes = writesIn(namespaces, data, []).map((write) => ({
    name: keysOf(write.path),
    verdict: verdictOf(write),
  }));
  if (writes.length === 0 && errors.length > 0) writes.push({ name: '', verdict: 'unknown' });
  const unjudged = refusals.length > 0 ? [] : unknownNames(whole.signs);
  return { refusals, unjudged, doubts: onceEach(doubts.flat()), writes };
}

/** For a write that nothing refuses. With none, it was applied. */
function doubtsAbout(write: Place, doubts: Place[], signs: Place[], evidence: Place[]): Place[] {
  const raised = doubts.filter(matches);
  if (raised.length > 0) return raised;

  const isOfThisMember = ({ stop }: Place): boolean => stop !== 'member';
  const [selected, unclear] = [evidence.filter(isOfThisMember), signs.filter(isOfThisMember)];
  if (signs.some(clears)) {
    // Errors that are null say nothing where the record and the flag are null too.
    const reached = signs.filter(({ stop }) => !stop);
    const isAllNull = [...selected, ...reached].every(({ value }) => value === null);
    return isAllNull ? [...selected, ...reached.filter((sign) => !clears(sign))] : [];
  }
  if (selected.length === 0 && unclear.length > 0) return unclear;
  const shown = selected.length > 0 ? selected : itemsOf(write);
  // An object that a path ends at is a record, which is evidence whatever its fields hold.
  if (shown.some(({ value }) => isObject(value))) return [];
  return shown.every(({ value }) => isEmpty(value)) ? shown : shown.filter(({ value }) => value === false);
}

/** Whether something was done in a list's item that has no refusal, or beside the refusals. */
function hasItemsDone(refusals: Place[], items: Place[], required: Place[]): boolean {
  const refused = new Set(refusals.flatMap(({ path }) => listItemsOn(path)));
  // What `appliedWhen` asks for is the only evidence there is.
  const done = required.length > 0 ? required.filter(({ path }) => listItemsOn(path).length > 0) : items;
  return done.some((place) => matches(place) && !refused.has(listItemsOn(place.path).at(-1) as string));
}

/** The outermost first. */
function listItemsOn(path: ResponsePath): string[] {
  return path.flatMap((key, index) => (typeof key === 'number' ? ownNames(path.slice(0, index + 1)).join('.') : []));
}

function writesIn(namespaces: string[], holder: ResultData, outer: ResponsePath): Place[] {
  return fieldsOf(holder).flatMap(([key, value]) => {
    const path = [...outer, key];
    const isNamespace = isObject(value) && namespaces.includes(keysOf(path));
    return isNamespace ? writesIn(namespaces, value, path) : { path, value, holder };
  });
}

/** Several rules may name one place. The first has its say. */
function onceEach(places: Place[]): Place[] {
  const first = new Map<string, Place>();
  for (const place of places) if (!first.has(place.path.join('.'))) first.set(place.path.join('.'), place);
  return [...first.values()];
}

function keysOf(path: ResponsePath | Steps): string {
  return ownNames(path.filter((key) => typeof key === 'string')).join('.');
}

/** Deeper than any rule, and little work for an error with an endless path. */
const MAX_DEPTH = 32;

/** Where an answer's GraphQL errors are. One with no path may be anywhere. */
function failuresOf(errors: GraphQLErrorEntry[]) {
  const [at, around] = [new Set<string>(), new Set<string>()];
  for (const { path = [] } of errors) {
    at.add(keysOf(path));
    for (let depth = Math.min(path.length, MAX_DEPTH); depth > 0; depth--) around.add(keysOf(path.slice(0, depth)));
  }
  const touch = (path: ResponsePath): boolean => at.has('') || around.has(keysOf(path));
  return {
    are: (path: ResponsePath): boolean => at.has('') || at.has(keysOf(path)),
    touch,
    /** Whether the place is null because of one. */
    hide: ({ path, value }: Place): boolean => value === null && touch(path),
  };
}
