// An API's errors may hold its insides: stack traces, file paths and SQL. None of that is for a model.
import { isObject } from '../../support/index.js';

/** In lower case, and without `_` or `-`. */
const INTERNAL_KEY =
  /^(stack|(stack|back)?traces?|traceback|sql.*|debug.*|internal(query)?|bindings|parameters|drivererror)$/;

/** Under these keys, text is the API's own. A list or an object is what it says of an argument with that name. */
const INTERNAL_TEXT_KEY = /^(query|statement|file|filename|routine)$/;

const STACK_TRACE = new RegExp(
  [
    /\bat (async |new )?[\w$.<>[\]`/]+( \[as \w+\])? ?\([^()\n]*(\.[a-z]+:\d+|[a-z>]\d*:\d+:\d+|Native Method|<anonymous>)(:\d+)?\)/, // JavaScript, Java
    /\bat (file:\/\/|node:|[A-Z]:\\|\/)\S+:\d+/,
    /\n\s+at ([\w$.<>`]+\(|async Promise\.)/, // .NET, and a frame with no file
    /\n\s+\(\w+ [\d.]+\) \S+:\d+/, // Elixir
    /(?<![\w./@-])[\w./@-]+\.rb:\d+:in\b/, // Ruby
    /Traceback \(most recent call last\)|File "[^"\n]+", line \d+/, // Python
    /Stack trace:|#\d+ \/\S+\(\d+\)/, // PHP
    /goroutine \d+ \[/, // Go
    /(?<![\w:/.])\/[\w./@-]+\.(rb|go|php|py|rs|exs?|[cm]?[jt]s):\d+/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** "Select a plan from the list" is no SQL: a statement is in capitals, or has a sign that prose has not. */
const SQL = new RegExp(
  [
    /\b(SELECT\s[\s\S]*?\sFROM\s|INSERT INTO\s|DELETE FROM\s|UPDATE\s+\S+\s+SET\s)/,
    /\bselect\s+(distinct\s+)?(\*|count\(|["`][\w.]+["`][.,]|\w+\.[\w*]|[\w"`, ]+?\sfrom\s+\S+\s+(where\s+\S+\s*[=<>]|limit \d))/,
    /\b(insert into\s+\S+\s*(\(|values)|update\s+\S+\s+set\s+\S+\s*=|delete from\s+(["`]|\S+\s+where\s+\S+\s*[=<>]))/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** Prisma shows its caller's file and source first, and the cause on the last line. */
const SOURCE_BEFORE_CAUSE = /^\s*Invalid `[^`\n]+` invocation[\s\S]*\n(?=[A-Z])/;

/** More than anything that is shown, and little enough for these patterns. */
export const MAX_READ_LENGTH = 4000;

/** The text up to its stack trace, and without its SQL. Query builders put the cause after the statement and a dash. */
export function withoutInternals(whole: string): string {
  const text = whole.slice(0, MAX_READ_LENGTH).toWellFormed().replace(SOURCE_BEFORE_CAUSE, '');
  const trace = text.search(STACK_TRACE);
  const message = trace < 0 ? text : text.slice(0, trace).trimEnd();
  const statement = message.search(SQL);
  if (statement < 0) return message;
  const cause = message.lastIndexOf(' - ');
  const rest = cause > statement ? withoutInternals(message.slice(cause)) : '';
  return `${message.slice(0, statement)}[SQL]${rest}`;
}

/** The part of an error's details that explains it. It gives `undefined` if nothing is left. */
export function explanationIn(value: unknown): unknown {
  if (typeof value === 'string') return withoutInternals(value) || undefined;
  if (Array.isArray(value)) {
    const items = value.map(explanationIn).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (!isObject(value)) return value ?? undefined;
  const entries = Object.entries(value)
    .filter(([key, inner]) => !isInternal(key.toLowerCase().replace(/[_-]/g, ''), inner))
    .map(([key, inner]) => [key, explanationIn(inner)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function isInternal(key: string, value: unknown): boolean {
  return INTERNAL_KEY.test(key) || (typeof value === 'string' && INTERNAL_TEXT_KEY.test(key));
}
