// Reads values by their columns, and puts them in words.
import type { Column } from '../../runtime/result/index.js';
import { h, isRecord } from '../dom.js';

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((outer, key) => (isRecord(outer) && Object.hasOwn(outer, key) ? outer[key] : undefined), value);
}

/** All of a value but what lies at `path`. */
export function without(value: unknown, [key, ...path]: readonly string[]): unknown {
  if (key === undefined || !isRecord(value)) return {};
  return { ...value, [key]: without(value[key], path) };
}

/** For rows that come with no layout: a column for each value that any of them has. */
export function columnsOf(rows: readonly unknown[]): Column[] {
  const found = new Map<string, Column>();
  function visit(value: unknown, path: string[]): void {
    if (isRecord(value)) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
      return;
    }
    const id = JSON.stringify(path);
    const isNumber = (found.get(id)?.kind ?? 'number') === 'number' && (value == null || typeof value === 'number');
    found.set(id, { path, label: path.join('.'), kind: isNumber ? 'number' : 'text' });
  }
  for (const row of rows) visit(row, []);
  const columns = [...found.values()];
  // A null in one row may stand where another has a record.
  const hasOwnValue = ({ path }: Column, row: unknown): boolean =>
    valueAt(row, path) != null && !isRecord(valueAt(row, path));
  const isAbove = ({ path }: Column, other: Column): boolean =>
    other.path.length > path.length && path.every((key, index) => key === other.path[index]);
  return columns.filter(
    (column) => rows.some((row) => hasOwnValue(column, row)) || !columns.some((other) => isAbove(column, other)),
  );
}

/** `address.postCode` gives "Address post code". */
export function headingOf({ label }: Column): string {
  const words = label
    .replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/(?<=[a-z])[._]+(?=[a-z])|^_+/gi, ' ')
    .replace(/\bid\b/g, 'ID')
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || 'Value';
}

/** A value on one line. Numbers stay as they came, since one may be a year or a code. */
export function lineOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(lineOf).join(value.some(isRecord) ? '; ' : ', ');
  if (!isRecord(value)) return String(value ?? '');
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${lineOf(inner)}`)
    .join(', ');
}

export function drawValue(value: unknown, { kind }: Column): HTMLElement {
  const text = typeof value === 'boolean' ? (value ? 'Yes' : 'No') : lineOf(value);
  return text === '' ? h('span', { className: 'none' }, '–') : h('bdi', { className: kind }, text);
}
