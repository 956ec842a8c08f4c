// Checks what a script shows. A script can change the prelude, so this is done outside it.

import { withoutFormulas } from '../csv/index.js';
import type { Shown } from '../runtime/result/index.js';
import type { Job } from './messages.js';

/** Only text that no program runs, since the script's author may have been misled by what it read. */
const FILE_TYPES = new Map([
  ['csv', 'text/csv'],
  ['json', 'application/json'],
  ['md', 'text/markdown'],
  ['txt', 'text/plain'],
]);
const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} _.,()-]{0,99}$/u;
const MAX_TITLE_LENGTH = 200;

type Given = Record<string, unknown>;

const isRecord = (value: unknown): value is Given => typeof value === 'object' && !!value && !Array.isArray(value);

/** Gives what is wrong with it as text. */
export function readShown(kind: string, given: unknown, limits: Job['limits']): Shown | string {
  if (!isRecord(given)) return 'it takes one object';
  if (kind === 'file') return readFile(given);
  const { title, ...rest } = given;
  if (title !== undefined && (typeof title !== 'string' || title.length > MAX_TITLE_LENGTH)) {
    return `title must be a string of at most ${MAX_TITLE_LENGTH} characters`;
  }
  const shown = kind === 'table' ? readTable(rest, limits) : readChart(rest, limits);
  return typeof shown === 'string' || !title ? shown : ({ ...shown, title } as Shown);
}

function readTable({ rows }: Given, limits: Job['limits']): Shown | string {
  if (!Array.isArray(rows) || !rows.every(isRecord)) return 'rows must be an array of objects';
  if (rows.length > limits.rows) return `a table may have ${limits.rows} rows. Offer more as a CSV file`;
  if (new Set(rows.flatMap(Object.keys)).size > limits.columns) return `a table may have ${limits.columns} columns`;
  return { kind: 'table', rows };
}

function readChart({ type, labels, series }: Given, limits: Job['limits']): Shown | string {
  if (type !== 'bar' && type !== 'line') return "type must be 'bar' or 'line'";
  const isLabel = (label: unknown): boolean => typeof label === 'string' || typeof label === 'number';
  if (!Array.isArray(labels) || !labels.every(isLabel) || labels.length === 0 || labels.length > limits.labels) {
    return `labels must be an array of 1 to ${limits.labels} strings`;
  }
  if (!Array.isArray(series) || series.length === 0 || series.length > limits.series) {
    return `series must be an array of 1 to ${limits.series} objects`;
  }
  const isSeries = (one: unknown): boolean =>
    isRecord(one) &&
    typeof one.name === 'string' &&
    Array.isArray(one.values) &&
    one.values.length === labels.length &&
    one.values.every(Number.isFinite);
  const bad = series.findIndex((one) => !isSeries(one));
  if (bad >= 0)
    return `series[${bad}] must have a name, and values with a number for each of the ${labels.length} labels`;
  return {
    kind: 'chart',
    type,
    labels: labels.map(String),
    series: series.map(({ name, values }) => ({ name, values })),
  };
}

function readFile({ name, text }: Given): Shown | string {
  const isName = typeof name === 'string' && FILE_NAME.test(name);
  const mimeType = isName && FILE_TYPES.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '');
  if (!mimeType) return `name must be a plain file name that ends in .${[...FILE_TYPES.keys()].join(', .')}`;
  if (typeof text !== 'string') return 'text must be a string';
  return { kind: 'file', name, mimeType, text: mimeType === 'text/csv' ? withoutFormulas(text) : text };
}
