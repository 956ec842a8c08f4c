// A page's default size, where a variable's default cannot say it. Python's `read_arguments` moves a default alike.
import { isObject, valueAt, withValueAt } from '../../support/index.js';
import type { Page, Path } from '../operation/index.js';
import type { ResultData, Variables } from '../shape/index.js';

/** The variable that gets the page's `size`, if the caller gives none: `last` when the call goes backward. */
export function unsetSize({ size, sizes = [], defaulted, last, before }: Page, variables: Variables): Path | undefined {
  if (size === undefined) return undefined;
  // Null is how a caller turns a variable's default off.
  const isSet = (path: Path): boolean =>
    valueAt(variables, path) !== undefined && (!!defaulted || isGiven(variables, path));
  if (sizes.some(isSet)) return undefined;
  return (isGiven(variables, before) && last) || (firstOf(sizes, last) ?? last);
}

export function withPageSize(variables: Variables, page: Page): Variables {
  const { size, sizes = [], defaulted, last } = page;
  if (size === undefined) return variables;
  const unset = unsetSize(page, variables);
  if (!defaulted) return unset ? withValueAt(variables, unset, size) : variables;

  const first = firstOf(sizes, last) as Path;
  if (valueAt(variables, first) !== undefined) return variables;
  const sized = last && unset === last ? withValueAt(variables, last, size) : variables;
  return isGiven(sized, last) ? withValueAt(sized, first, null) : sized;
}

/** A list with no total or cursor beside it would pass for all that there is. */
export function noteOnFullPage(page: Page, variables: Variables, data: ResultData): string[] {
  const unset = !page.defaulted && unsetSize(page, variables);
  if (!unset || !page.at) return [];
  const value = valueAt(data, page.at);
  const parts = isObject(value) ? Object.values(value) : [value];
  const isFull = parts.every(Array.isArray) && parts.some((list) => list.length === page.size);
  return isFull ? [`${unset.join('.')} is ${page.size} by default, so there may be more.`] : [];
}

function isGiven(variables: Variables, path: Path | undefined): boolean {
  return path !== undefined && valueAt(variables, path) != null;
}

function firstOf(sizes: readonly Path[], last: Path | undefined): Path | undefined {
  return sizes.find((path) => path.join('.') !== last?.join('.'));
}
