// Asks again for a page that is too large. Only the API can give a shorter list its cursor, so none is ever cut here.

import { isObject, valueAt, withValueAt } from '../../../support/index.js';
import { isOperationError, OperationError } from '../../errors/index.js';
import type { Operation, Page, Path } from '../../operation/index.js';
import { type DoneWithData, shownData } from '../../result/index.js';
import type { ResultData, Variables } from '../../shape/index.js';
import { readArguments } from '../../shape/index.js';
import { withPageSize } from '../page-size.js';
import type { ToolCall } from '../tool.js';
import { changeSince, type Evidence, evidenceOf } from './evidence.js';
import { describeExcess, jsonBytes, largeField } from './size.js';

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

/** Data that fits and says so, or what else a smaller size changed, or nothing if no smaller page can be had. */
type Smaller = DoneWithData | string | undefined;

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
    const sentences = Array.from(counts, ([size, count]) => {
      const pages = all.filter(({ at, sizes }) => at !== undefined && sizes?.map(nameOf).includes(size));
      const ways = new Set(pages.map((page) => wayOn(page, size, count, query.variables, result.data)));
      return `It has ${size}: ${count}. For the rest, ${[...ways].join(', and ')}.`;
    });
    const note = `The page was made smaller to fit ${maxBytes} bytes. ${sentences.join(' ')}`;
    return { ...result, notes: [...(result.notes ?? []), note] };
  }

  const fits = (result: DoneWithData): boolean => jsonBytes(shownData(result)) <= maxBytes;

  function plan(last: Sent, result: DoneWithData): [Sent, Evidence] | undefined {
    const pages = all.flatMap((page) => sizedPage(page, last.variables, result.data) ?? []);
    if (pages.length === 0 || last.number === MAX_REQUESTS) return undefined;
    const longest = new Map([...last.counts, ...pages.map(({ size, count }) => [nameOf(size), count] as const)]);
    const fitting = largestCount(Math.max(...pages.map(({ count }) => count)), (count) =>
      fits(withNote({ ...result, data: withRecords(result.data, pages, count) }, longest)),
    );
    if (fitting === 0) return unlessRecordIsTooLarge(withRecords(result.data, pages, 1), pages);

    const wanted = Math.ceil(fitting / 2 ** last.number);
    const counts = new Map(last.counts);
    let { variables } = last;
    for (const { size, count: had } of pages.filter(({ count }) => count > wanted)) {
      const count = allowedSize(query.operation, variables, size, wanted, had);
      if (count === undefined) return undefined;
      variables = withValueAt(variables, size, count);
      counts.set(nameOf(size), count);
    }
    const lists = pages.flatMap(({ page, size, lists }) => {
      const count = counts.get(nameOf(size));
      return count
        ? lists.map(({ path }) => ({ path, count, isBackward: isBackward(page, nameOf(size), variables) }))
        : [];
    });
    return [{ number: last.number + 1, variables, counts }, evidenceOf(result, lists, markers)];
  }

  function unlessRecordIsTooLarge(least: ResultData, pages: Sized[]): undefined {
    const field = `${largeField(least)?.path}.`;
    if (jsonBytes(least) <= maxBytes || !pages.some(({ page }) => field.startsWith(`${nameOf(page.at)}.`))) return;
    const advice = pathsArgument
      ? `Ask for less of it, using ${pathsArgument}.`
      : "Ask for less of it if an argument can. If not, the server's owner should select less, set `projection` or raise `maxResultBytes`.";
    const excess = describeExcess(call.name, least, jsonBytes(least), maxBytes);
    throw new OperationError('size', `Even with one record, the result of ${excess} ${advice}`);
  }

  /** It holds none of the data that was too large, which many waiting calls could not afford. */
  async function ask(planned: ReturnType<typeof plan>): Promise<Smaller> {
    if (!planned) return undefined;
    const [sent, evidence] = planned;
    return query.run(sent.variables, call).then((result) => {
      const noted = withNote(result, sent.counts);
      return changeSince(evidence, result) ?? (fits(noted) ? noted : ask(plan(sent, result)));
    }, unlessRefused);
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

/** How to go on from a page, by the ways that go with the arguments of this call. */
function wayOn(page: Page, size: string, count: number, variables: Variables, data: ResultData): string {
  const { before, cursors = [], offsets = [], nextOffset, number } = page;
  const byCursor = 'page on from its cursor';
  const otherwise = 'narrow the arguments, or keep that size if pages have numbers';
  if (isBackward(page, size, variables)) return before ? byCursor : otherwise;
  const byOffset = (path: Path): string =>
    givenAt(data, nextOffset) === undefined
      ? `add ${count} to ${nameOf(path)}`
      : `set ${nameOf(path)} to ${nameOf(nextOffset)}`;
  // A position that stays set would also count from the cursor.
  const offset = offsets.find((path) => Number(givenAt(variables, path)) > 0);
  if (offset) return byOffset(offset);

  const ways = cursors.some((path) => !isSame(path, before)) ? [byCursor] : [];
  const isAtCursor = cursors.some((path) => givenAt(variables, path) != null);
  if (offsets[0] && !isAtCursor) ways.push(byOffset(offsets[0]));
  const isByNumber = number && (givenAt(variables, number) != null || ways.length === 0);
  return isByNumber ? `keep that size and add 1 to ${nameOf(number)}` : ways.join(' or ') || otherwise;
}

/** The model did not send this request, so the error about its own says better what to do. */
function unlessRefused(error: unknown): undefined {
  if (isOperationError(error) && (error.kind === 'graphql' || error.kind === 'timeout')) return undefined;
  throw error;
}

function sizedPage(page: Page, variables: Variables, data: ResultData): Sized | undefined {
  const size = sizeInUse(page, variables);
  const lists = listsOf(page, data);
  const count = lists[0]?.records.length ?? 0;
  if (size === undefined || count === 0) return undefined;
  // With more records than were asked for, it is the size of something else.
  const given = Number(givenAt(variables, size));
  return given > 0 && count > given ? undefined : { page, size, lists, count };
}

function sizeInUse(page: Page, variables: Variables): Path | undefined {
  const { sizes = [], defaulted = [], last, before } = page;
  const given = (path: Path): unknown => givenAt(withPageSize(variables, page), path);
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
  const [largest] = lists.toSorted((a, b) => jsonBytes(b.records) - jsonBytes(a.records));
  return lists.filter(({ records }) => records.length === largest?.records.length);
}

/** The largest count that fits, by bisection, or else 0. */
function largestCount(most: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    // From below, since a count that fits costs little to measure.
    const count = Math.min(2 * low + 1, Math.ceil((low + high) / 2));
    if (fits(count)) low = count;
    else high = count - 1;
  }
  return low;
}

/** Only to be measured. */
function withRecords(data: ResultData, pages: readonly Sized[], count: number): ResultData {
  let cut = data;
  for (const { page, size, lists } of pages) {
    for (const { path, records } of lists)
      cut = withValueAt(cut, path, isSame(size, page.last) ? records.slice(-count) : records.slice(0, count));
  }
  return cut;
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
    readArguments(operation.variables, withValueAt(variables, path, size)).problems.length === 0;
  for (let size = wanted; size > 0; size--) if (isAllowed(size)) return size;
  for (let size = wanted + 1; size < had; size++) if (isAllowed(size)) return size;
  return undefined;
}
