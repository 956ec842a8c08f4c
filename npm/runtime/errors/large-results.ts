// The wording for a query's result that is over `maxResultBytes`.

import { quote } from '../../support/index.js';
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

/** What a smaller size changed, besides the number of records: the records themselves, or the rest of the result. */
export type Change = 'records' | 'rest';

const CHANGES: Record<Change, string> = {
  records:
    ' A smaller size may give other records, not just fewer. If pages have numbers, it renumbers them, so start again from the first.',
  rest: ' With a smaller size, other values of the result changed too, so a total may be only that of the smaller page.',
};

/** `ways` are the arguments that can make the result smaller. */
export function resultTooLarge(toolName: string, size: Size, ways: readonly string[], change?: Change): OperationError {
  const what = `The result of ${toolName} is ${size.bytes} bytes, over the limit of ${size.maxBytes}, so it is not shown.`;
  const advice =
    ways.length > 0
      ? `Ask for a smaller page, using ${ways.join(', ')}, or narrow the other arguments.`
      : "Narrow the arguments if you can. If not, the server's owner should add paging or raise `maxResultBytes`.";
  return new OperationError('size', `${what}${largest(size)} ${advice}${change ? CHANGES[change] : ''}`);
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

/** How to go on from a page: by its cursor, or by the variable of its offset or its number. */
export interface WaysOn {
  hasCursor?: boolean;
  offset?: string | undefined;
  number?: string | undefined;
}

/** `size` is a path in the variables. It may set several of the query's pages. */
export function smallerPageNote(
  changes: readonly { size: string; count: number; pages: readonly WaysOn[] }[],
  maxBytes: number,
): string {
  const sentences = changes.map(({ size, count, pages }) => {
    const ways = new Set(pages.map((page) => wayOn(page, count)));
    return `It has ${size}: ${count}. For the rest, ${[...ways].join(', and ')}.`;
  });
  return `The page was made smaller to fit ${maxBytes} bytes. ${sentences.join(' ')}`;
}

function wayOn({ hasCursor, offset, number }: WaysOn, count: number): string {
  const ways = [
    hasCursor && 'page on from its cursor',
    offset && `add ${count} to ${offset}`,
    number && `keep that size and add 1 to ${number}`,
  ];
  return ways.filter(Boolean).join(' or ') || 'narrow the arguments, or keep that size if pages have numbers';
}
