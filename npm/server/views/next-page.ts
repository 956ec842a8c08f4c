// The variables that give the page after a result's. Where the result does not tell them, there are none.

import type { Page, Path } from '../../runtime/operation/index.js';
import type { ResultData, Variables } from '../../runtime/shape/index.js';
import { isObject, valueAt, withValueAt } from '../../support/index.js';

// The engine says where a page's markers are. These say which is which, in lower case and without underscores.
const FORWARD = { more: /^has(next|more)/, cursor: /^(endcursor|next(cursor|(page)?(token|offset))?|cursor|after)$/ };
const BACKWARD = { more: /^hasprev/, cursor: /^(start|prev|previous)cursor$/ };

/** Only the variables that set the page's size and position. `list` is the path of its records. */
export function nextPage(page: Page, list: Path, sent: Variables, data: ResultData): Variables | undefined {
  const records = valueAt(data, list);
  if (!Array.isArray(records) || records.length === 0) return undefined;
  const { sizes = [], cursors = [], offsets = [], markers = [], keeps = [], last, before, nextOffset, number } = page;
  const given = (path: Path | undefined): unknown => (path && valueAt(sent, path)) ?? undefined;
  const facts = [...markers, ...keeps].flatMap((path) => leavesOf(path.at(-1) ?? '', valueAt(data, path)));
  const fact = (name: RegExp): unknown => facts.find(([key]) => name.test(key))?.[1];

  const isBackward = given(last) !== undefined || given(before) !== undefined;
  const names = isBackward ? BACKWARD : FORWARD;
  const [hasMore, marked] = [fact(names.more), fact(names.cursor)];
  const size = Number(sizes.map(given).find(Boolean));
  if (hasMore === false || marked === null || marked === '') return undefined;
  if (hasMore !== true && marked === undefined && records.length < size) return undefined;

  /** With the size that was sent, which is smaller than the one asked for if that page did not fit. */
  function at(path: Path, value: unknown): Variables {
    const keys = [path, ...sizes].map(([key]) => key);
    return Object.fromEntries(Object.entries(withValueAt(sent, path, value)).filter(([key]) => keys.includes(key)));
  }
  const isAtEnd = (count: number): boolean => hasMore !== true && count >= Number(fact(/^total(count|items)?$/) ?? NaN);

  // A position that stays set would also count from the cursor.
  const offset = offsets.find((path) => Number(given(path)) > 0);
  const position = offset ?? offsets[0];
  const isAtCursor = cursors.some((path) => given(path) !== undefined);
  const toldOffset = nextOffset && valueAt(data, nextOffset);
  if (position && typeof toldOffset === 'number') {
    if (isBackward || isAtCursor) return undefined;
    // Some APIs end with 0 or -1, or stay where they are.
    return toldOffset > 0 && toldOffset !== given(position) ? at(position, toldOffset) : undefined;
  }

  const ownCursor = keeps.find((path) => path.length > list.length && list.every((key, step) => key === path[step]));
  const cursor = marked ?? (ownCursor && valueAt(records.at(isBackward ? 0 : -1), ownCursor.slice(list.length)));
  const variable = isBackward ? before : cursors.find((path) => `${path}` !== `${before}`);
  if (variable && cursor != null && !offset) return cursor === given(variable) ? undefined : at(variable, cursor);
  if (isBackward || isAtCursor) return undefined;

  if (number && (given(number) !== undefined || offsets.length === 0)) {
    // Unless it was given, nothing says whether pages count from 0 or from 1.
    const told = fact(/^nextpage$/);
    const next = told === undefined ? Number(given(number)) + 1 : told;
    return Number.isInteger(next) ? at(number, next) : undefined;
  }
  const count = Number(given(position) ?? 0) + records.length;
  return position && !isAtEnd(count) ? at(position, count) : undefined;
}

function leavesOf(key: string, value: unknown): [name: string, value: unknown][] {
  if (isObject(value)) return Object.entries(value).flatMap(([inner, below]) => leavesOf(inner, below));
  return value === undefined ? [] : [[key.replaceAll('_', '').toLowerCase(), value]];
}
