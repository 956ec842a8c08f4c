// Asks again for a page that is too large. Only the API can give a shorter list its cursor, so none is ever cut here.

import { isObject, valueAt } from '../../../support/index.js';
import { isOperationError, recordTooLarge, smallerPageNote } from '../../errors/index.js';
import type { Operation, Page } from '../../operation/index.js';
import { type DoneWithData, shownData } from '../../result/index.js';
import type { ResultData, Variables } from '../../shape/index.js';
import { readArguments } from '../../shape/index.js';
import type { ToolCall } from '../tool.js';
import { jsonBytes, largeField } from './large-field.js';

/** The first is measured to fit, so more are needed only when the data changes meanwhile. */
const MAX_REQUESTS = 3;

export interface PagedQuery {
  operation: Operation;
  variables: Variables;
  /** Gives what the model would get. */
  run(variables: Variables, call: ToolCall): Promise<DoneWithData>;
}

/** A page of one result, whose size can be set. */
interface Sized {
  page: Page;
  /** The path of the variable that sets it. */
  size: string;
  /** Several if, like `nodes` and `edges`, they hold the same records. */
  lists: unknown[][];
  count: number;
}

/** A request for smaller pages. It holds none of the data that was too large, which many waiting calls could not afford. */
interface Attempt {
  /** From 1. */
  number: number;
  variables: Variables;
  /** Each size that has been set, by its path. */
  counts: ReadonlyMap<string, number>;
  asked: { page: Page; count: number }[];
}

/** Data that fits and says so, or nothing if no smaller page can be had. It throws if one record is too large. */
export function smallerPage(
  query: PagedQuery,
  tooLarge: DoneWithData,
  call: ToolCall,
  pathsArgument: string | undefined,
): Promise<DoneWithData | undefined> {
  const { maxResultBytes: maxBytes } = call.api;
  const { pages: all } = query.operation;
  // Another size would give a numbered page other records, also where it only shares the variable.
  const numbered = all.flatMap(({ isNumbered, sizes = [] }) => (isNumbered ? sizes : []));

  function plan(last: Attempt, result: DoneWithData): Attempt | undefined {
    const { data } = result;
    const pages = all
      .flatMap((page) => sizedPage(page, last.variables, data) ?? [])
      .filter(({ size }) => !numbered.includes(size));
    if (pages.length === 0 || last.number === MAX_REQUESTS) return undefined;
    const counts = new Map(last.counts);
    const longestNote = smallerPageNote(
      new Map([...counts, ...pages.map(({ size, count }) => [size, count] as const)]),
      all,
      maxBytes,
    );
    const fitting = recordsThatFit(pages, maxBytes - jsonBytes(shownData({ ...result, notes: [longestNote] })));
    if (fitting === 0) {
      const least = withOneRecord(data, pages);
      const [bytes, field] = [jsonBytes(least), largeField(least)];
      const isInRecord = pages.some(({ page }) => `${field?.path}.`.startsWith(`${page.at}.`));
      if (bytes <= maxBytes || !isInRecord) return undefined;
      throw recordTooLarge(call.name, { bytes, maxBytes, field }, pathsArgument);
    }

    const wanted = Math.ceil(fitting / 2 ** last.number);
    const next: Attempt = { number: last.number + 1, variables: last.variables, counts, asked: [] };
    for (const { page, size, count: had } of pages.filter(({ count }) => count > wanted)) {
      const count = allowedSize(query.operation, next.variables, size, wanted, had);
      if (count === undefined) return undefined;
      next.variables = withValue(next.variables, size.split('.'), count);
      counts.set(size, count);
      next.asked.push({ page, count });
    }
    return next;
  }

  async function ask(attempt: Attempt | undefined): Promise<DoneWithData | undefined> {
    return attempt && query.run(attempt.variables, call).then((result) => take(attempt, result), unlessRefused);
  }

  function take(attempt: Attempt, result: DoneWithData): DoneWithData | Promise<DoneWithData | undefined> | undefined {
    // An argument that the API does not take as the page's size has changed something else.
    if (attempt.asked.some(({ page, count }) => (listsOf(page, result.data)[0]?.length ?? 0) > count)) return undefined;
    const noted = { ...result, notes: [smallerPageNote(attempt.counts, all, maxBytes)] };
    return jsonBytes(shownData(noted)) <= maxBytes ? noted : ask(plan(attempt, result));
  }

  return ask(plan({ number: 0, variables: query.variables, counts: new Map(), asked: [] }, tooLarge));
}

/** The model did not send this request, so the error about its own says better what to do. */
function unlessRefused(error: unknown): undefined {
  if (isOperationError(error) && (error.kind === 'graphql' || error.kind === 'timeout')) return undefined;
  throw error;
}

function sizedPage(page: Page, variables: Variables, data: ResultData): Sized | undefined {
  const size = sizeInUse(page, variables);
  const lists = listsOf(page, data);
  const count = lists[0]?.length;
  if (size === undefined || count === undefined) return undefined;
  // With more records than were asked for, it is the size of something else.
  const given = Number(valueAt(variables, size.split('.')));
  return given > 0 && count > given ? undefined : { page, size, lists, count };
}

function sizeInUse({ sizes = [], defaulted = [], last, before }: Page, variables: Variables): string | undefined {
  const given = (path: string): unknown => valueAt(variables, path.split('.'));
  const isDefaulted = (path: string): boolean => defaulted.includes(path) && given(path) === undefined;
  // To set one field of an object that has a default would drop the default's other fields.
  if (defaulted.some((path) => !sizes.includes(path) && isDefaulted(path))) return undefined;

  const inUse = sizes.filter((path) => given(path) != null || isDefaulted(path));
  // A negative size counts from the end in some APIs, and means all in others.
  if (inUse.length > 1 || inUse.some((path) => Number(given(path)) < 0)) return undefined;
  return (
    inUse[0] ?? (before !== undefined && given(before) != null ? last : sizes.find((path) => path !== last)) ?? last
  );
}

/** The page's largest list, and those beside it that are as long. */
function listsOf({ at }: Page, data: ResultData): unknown[][] {
  const within = (value: unknown): unknown[] => (isObject(value) ? Object.values(value) : [value]);
  const children = within(valueAt(data, at.split('.')));
  const lists = (children.some(Array.isArray) ? children : children.flatMap(within)).filter(Array.isArray);
  const [largest] = lists.map((list) => ({ list, bytes: jsonBytes(list) })).sort((a, b) => b.bytes - a.bytes);
  return lists.filter((list) => list.length > 0 && list.length === largest?.list.length);
}

/** The most records that each page may keep. `spare` is what the whole result leaves of the limit, so it is negative. */
function recordsThatFit(pages: readonly Sized[], spare: number): number {
  const most = Math.max(...pages.map((page) => page.count));
  // Without their records, lists are two brackets, less the comma that the first record does not need.
  let room = pages.flatMap(({ lists }) => lists).reduce((sum, list) => sum + jsonBytes(list) - 1, spare);
  for (let count = 1; count <= most; count++) {
    for (const { page, size, lists } of pages.filter((sized) => sized.count >= count)) {
      for (const list of lists) room -= jsonBytes(list.at(size === page.last ? -count : count - 1)) + 1;
    }
    if (room < 0) return count - 1;
  }
  return most;
}

/** Only to be measured. */
function withOneRecord(data: ResultData, pages: readonly Sized[]): unknown {
  const kept = new Map<unknown, unknown[]>();
  for (const { page, size, lists } of pages) {
    for (const list of lists) kept.set(list, size === page.last ? list.slice(-1) : list.slice(0, 1));
  }
  return JSON.parse(JSON.stringify(data, (_key, value) => kept.get(value) ?? value));
}

/** The largest size up to `wanted` that the variable's rules allow, or else the least below `had`. */
function allowedSize(
  operation: Operation,
  variables: Variables,
  path: string,
  wanted: number,
  had: number,
): number | undefined {
  const isAllowed = (size: number): boolean =>
    readArguments(operation.variables, withValue(variables, path.split('.'), size)).problems.length === 0;
  for (let size = wanted; size > 0; size--) if (isAllowed(size)) return size;
  for (let size = wanted + 1; size < had; size++) if (isAllowed(size)) return size;
  return undefined;
}

function withValue(object: unknown, [key = '', ...rest]: readonly string[], value: number): Variables {
  const own = isObject(object) ? object : {};
  return { ...own, [key]: rest.length > 0 ? withValue(valueAt(own, [key]), rest, value) : value };
}
