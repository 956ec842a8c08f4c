// Asks again for a page that is too large. Only the API can give a shorter list its cursor, so none is ever cut here.

import { isObject, valueAt } from '../../../support/index.js';
import { type Change, isOperationError, recordTooLarge, smallerPageNote, type WaysOn } from '../../errors/index.js';
import type { Operation, Page, Path } from '../../operation/index.js';
import { type DoneWithData, shownData } from '../../result/index.js';
import type { ResultData, Variables } from '../../shape/index.js';
import { readArguments } from '../../shape/index.js';
import type { ToolCall } from '../tool.js';
import { changeSince, type Evidence, evidenceOf } from './evidence.js';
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
  size: Path;
  /** Several if, like `nodes` and `edges`, they hold the same records. */
  lists: List[];
  count: number;
}

interface List {
  path: Path;
  records: unknown[];
}

/** What a request set, and for each size that has been set, by its name, how many records it asks for. */
interface Sent {
  /** From 0, which is the model's own. */
  number: number;
  variables: Variables;
  counts: ReadonlyMap<string, number>;
}

/** A request for smaller pages. It holds none of the data that was too large, which many waiting calls could not afford. */
interface Attempt extends Sent {
  asked: { page: Page; count: number }[];
  /** Of the answer before, which has itself borne out the one before that. */
  evidence: Evidence;
}

/** Data that fits and says so, or what else a smaller size changed, or nothing if no smaller page can be had. */
type Smaller = DoneWithData | Change | undefined;

/** It throws if one record is too large. */
export function smallerPage(
  query: PagedQuery,
  tooLarge: DoneWithData,
  call: ToolCall,
  pathsArgument: string | undefined,
): Promise<Smaller> {
  const { maxResultBytes: maxBytes } = call.api;
  const { pages: all } = query.operation;
  const markers = all.flatMap((page) => page.markers ?? []);

  function withNote(result: DoneWithData, counts: Sent['counts']): DoneWithData {
    const changes = Array.from(counts, ([size, count]) => {
      const pages = all.filter(({ at, sizes }) => at !== undefined && sizes?.map(nameOf).includes(size));
      return { size, count, pages: pages.map((page) => waysOn(page, size, query.variables)) };
    });
    return { ...result, notes: [...(result.notes ?? []), smallerPageNote(changes, maxBytes)] };
  }

  function plan(last: Sent, result: DoneWithData): Attempt | undefined {
    const { data } = result;
    const pages = all.flatMap((page) => sizedPage(page, last.variables, data) ?? []);
    if (pages.length === 0 || last.number === MAX_REQUESTS) return undefined;
    const longest = new Map([...last.counts, ...pages.map(({ size, count }) => [nameOf(size), count] as const)]);
    const fitting = recordsThatFit(pages, maxBytes - jsonBytes(shownData(withNote(result, longest))));
    if (fitting === 0) {
      const least = withOneRecord(data, pages);
      const [bytes, field] = [jsonBytes(least), largeField(least)];
      const isInRecord = pages.some(({ page }) => `${field?.path}.`.startsWith(`${nameOf(page.at)}.`));
      if (bytes <= maxBytes || !isInRecord) return undefined;
      throw recordTooLarge(call.name, { bytes, maxBytes, field }, pathsArgument);
    }

    const wanted = Math.ceil(fitting / 2 ** last.number);
    const counts = new Map(last.counts);
    const asked: Attempt['asked'] = [];
    let { variables } = last;
    for (const { page, size, count: had } of pages.filter(({ count }) => count > wanted)) {
      const count = allowedSize(query.operation, variables, size, wanted, had);
      if (count === undefined) return undefined;
      variables = withValue(variables, size, count);
      counts.set(nameOf(size), count);
      asked.push({ page, count });
    }
    const lists = pages.flatMap(({ page, size, lists }) => {
      const count = counts.get(nameOf(size));
      return count
        ? lists.map(({ path }) => ({ path, count, isBackward: isBackward(page, nameOf(size), variables) }))
        : [];
    });
    return { number: last.number + 1, variables, counts, asked, evidence: evidenceOf(result, { lists, markers }) };
  }

  async function ask(attempt: Attempt | undefined): Promise<Smaller> {
    return attempt && query.run(attempt.variables, call).then((result) => take(attempt, result), unlessRefused);
  }

  function take(attempt: Attempt, result: DoneWithData): Smaller | Promise<Smaller> {
    // The note would be wrong about a size that the API does not keep to.
    if (attempt.asked.some(({ page, count }) => lengthOf(listsOf(page, result.data)) > count)) return undefined;
    const change = changeSince(attempt.evidence, result);
    if (change) return change;
    const noted = withNote(result, attempt.counts);
    return jsonBytes(shownData(noted)) <= maxBytes ? noted : ask(plan(attempt, result));
  }

  return ask(plan({ number: 0, variables: query.variables, counts: new Map() }, tooLarge));
}

/** The variables with which the model could ask for less, given those that it has set. */
export function sizesOf({ operation, variables }: PagedQuery): string[] {
  return operation.pages.flatMap((page) => {
    const size = sizeInUse(page, variables);
    return (size ? [size] : (page.sizes ?? [])).map(nameOf);
  });
}

/** As a model is told of it. No two paths have one name. */
function nameOf(path: Path | undefined): string {
  return path?.join('.') ?? '';
}

const isSame = (a: Path | undefined, b: Path | undefined): boolean => nameOf(a) === nameOf(b);

function givenAt(variables: Variables, path: Path | undefined): unknown {
  return path === undefined ? undefined : valueAt(variables, path);
}

function isBackward({ last, before }: Page, size: string, variables: Variables): boolean {
  return size === nameOf(last) || givenAt(variables, before) != null;
}

/** Only those that go with the arguments of this call. */
function waysOn(page: Page, size: string, variables: Variables): WaysOn {
  const { before, cursors = [], offsets = [], number } = page;
  if (isBackward(page, size, variables)) return { hasCursor: before !== undefined };
  // A position that stays set would also count from the cursor.
  const offset = offsets.find((path) => Number(givenAt(variables, path)) > 0);
  if (offset !== undefined) return { offset: nameOf(offset) };
  const hasCursor = cursors.some((path) => !isSame(path, before));
  if (givenAt(variables, number) != null || (!hasCursor && offsets.length === 0)) return { number: nameOf(number) };
  return {
    hasCursor,
    offset: cursors.some((path) => givenAt(variables, path) != null) ? undefined : nameOf(offsets[0]),
  };
}

/** The model did not send this request, so the error about its own says better what to do. */
function unlessRefused(error: unknown): undefined {
  if (isOperationError(error) && (error.kind === 'graphql' || error.kind === 'timeout')) return undefined;
  throw error;
}

function sizedPage(page: Page, variables: Variables, data: ResultData): Sized | undefined {
  const size = sizeInUse(page, variables);
  const lists = listsOf(page, data);
  const count = lengthOf(lists);
  if (size === undefined || count === 0) return undefined;
  // With more records than were asked for, it is the size of something else.
  const given = Number(givenAt(variables, size));
  return given > 0 && count > given ? undefined : { page, size, lists, count };
}

function sizeInUse({ sizes = [], defaulted = [], last, before }: Page, variables: Variables): Path | undefined {
  const given = (path: Path): unknown => givenAt(variables, path);
  const isDefaulted = (path: Path): boolean => defaulted.some((own) => isSame(own, path)) && given(path) === undefined;
  // To set one field of an object that has a default would drop the default's other fields.
  if (defaulted.some((path) => !sizes.some((size) => isSame(size, path)) && isDefaulted(path))) return undefined;

  const inUse = sizes.filter((path) => given(path) != null || isDefaulted(path));
  if (inUse.length > 1) return undefined;
  return (
    inUse[0] ??
    (givenAt(variables, before) != null ? last : undefined) ??
    sizes.find((path) => !isSame(path, last)) ??
    last
  );
}

/** The page's largest list, and those beside it that are as long. */
function listsOf({ at }: Page, data: ResultData): List[] {
  if (at === undefined) return [];
  const within = (path: Path): Path[] => {
    const value = valueAt(data, path);
    return isObject(value) ? Object.keys(value).map((key) => [...path, key]) : [path];
  };
  const listsAt = (paths: Path[]): List[] =>
    paths.flatMap((path) => {
      const records = valueAt(data, path);
      return Array.isArray(records) ? { path, records } : [];
    });
  const children = within(at);
  const near = listsAt(children);
  const lists = near.length > 0 ? near : listsAt(children.flatMap(within));
  const length = lengthOf(lists.toSorted((a, b) => jsonBytes(b.records) - jsonBytes(a.records)));
  return lists.filter(({ records }) => records.length === length);
}

function lengthOf([first]: readonly List[]): number {
  return first?.records.length ?? 0;
}

/** The most records that each page may keep. `spare` is what the whole result leaves of the limit, so it is negative. */
function recordsThatFit(pages: readonly Sized[], spare: number): number {
  const most = Math.max(...pages.map((page) => page.count));
  // Without their records, lists are two brackets, less the comma that the first record does not need.
  let room = pages.flatMap(({ lists }) => lists).reduce((sum, { records }) => sum + jsonBytes(records) - 1, spare);
  for (let count = 1; count <= most; count++) {
    for (const { page, size, lists } of pages.filter((sized) => sized.count >= count)) {
      for (const { records } of lists) room -= jsonBytes(records.at(isSame(size, page.last) ? -count : count - 1)) + 1;
    }
    if (room < 0) return count - 1;
  }
  return most;
}

/** Only to be measured. */
function withOneRecord(data: ResultData, pages: readonly Sized[]): unknown {
  const kept = new Map<unknown, unknown[]>();
  for (const { page, size, lists } of pages) {
    for (const { records } of lists)
      kept.set(records, isSame(size, page.last) ? records.slice(-1) : records.slice(0, 1));
  }
  return JSON.parse(JSON.stringify(data, (_key, value) => kept.get(value) ?? value));
}

/** The largest size up to `wanted` that the variable's rules allow, or else the least below `had`. */
function allowedSize(
  operation: Operation,
  variables: Variables,
  path: Path,
  wanted: number,
  had: number,
): number | undefined {
  const isAllowed = (size: number): boolean =>
    readArguments(operation.variables, withValue(variables, path, size)).problems.length === 0;
  for (let size = wanted; size > 0; size--) if (isAllowed(size)) return size;
  for (let size = wanted + 1; size < had; size++) if (isAllowed(size)) return size;
  return undefined;
}

function withValue(object: unknown, [key = '', ...rest]: Path, value: number): Variables {
  const own = isObject(object) ? object : {};
  return { ...own, [key]: rest.length > 0 ? withValue(valueAt(own, [key]), rest, value) : value };
}
