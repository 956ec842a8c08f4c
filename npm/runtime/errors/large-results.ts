// The wording for a query's result that is over `maxResultBytes`.

import { quote } from '../../support/index.js';
import type { Page } from '../operation/index.js';
import { OperationError } from './errors.js';

export interface LargeField {
  path: string;
  bytes: number;
}

interface Size {
  bytes: number;
  maxBytes: number;
  field: LargeField | undefined;
}

/** `ways` are the arguments that can make the result smaller. */
export function resultTooLarge(
  toolName: string,
  size: Size,
  ways: readonly string[],
  pages: readonly Page[],
): OperationError {
  const what = `The result of ${toolName} is ${size.bytes} bytes, over the limit of ${size.maxBytes}, so it is not shown.`;
  const advice =
    ways.length > 0
      ? `Ask for a smaller page, using ${ways.join(', ')}, or narrow the other arguments.`
      : "Narrow the arguments if you can. If not, the server's owner should add paging or raise `maxResultBytes`.";
  const renumbered = pages.some(({ isNumbered }) => isNumbered)
    ? ' Another size renumbers the pages, so start again from the first.'
    : '';
  return new OperationError('size', `${what}${largest(size)} ${advice}${renumbered}`);
}

export function recordTooLarge(toolName: string, size: Size, pathsArgument: string | undefined): OperationError {
  const what = `Even with one record, the result of ${toolName} is ${size.bytes} bytes, over the limit of ${size.maxBytes}, so it is not shown.`;
  const advice =
    pathsArgument !== undefined
      ? `Ask for less of it, using ${pathsArgument}.`
      : "Ask for less of it if an argument can. If not, the server's owner should select less, set `projection` or raise `maxResultBytes`.";
  return new OperationError('size', `${what}${largest(size)} ${advice}`);
}

function largest({ field }: Size): string {
  return field ? ` \`${quote(field.path)}\` takes ${field.bytes} bytes.` : '';
}

/** `counts` has each new size, by its path in the variables. One of them may set several of the query's `pages`. */
export function smallerPageNote(counts: ReadonlyMap<string, number>, pages: readonly Page[], maxBytes: number): string {
  const changes = Array.from(counts, ([size, count]) => {
    const ways = pages.filter(({ sizes }) => sizes?.includes(size)).map((page) => wayOn(page, count));
    return `It has ${size}: ${count}. For the rest, ${[...new Set(ways)].join(', and ')}.`;
  });
  return `The page was made smaller to fit ${maxBytes} bytes. ${changes.join(' ')}`;
}

function wayOn({ cursors = [], offsets = [] }: Page, count: number): string {
  const ways = [
    ...(cursors.length > 0 ? ['page on from its cursor'] : []),
    ...offsets.slice(0, 1).map((offset) => `add ${count} to ${offset}`),
  ];
  return ways.join(' or ') || 'narrow the arguments';
}
