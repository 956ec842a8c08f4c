// Writes CSV in which no cell is a formula. The built-in view bundles this file, so it imports nothing.

/** A cell in quotes, where a spreadsheet that splits at commas takes it for one. */
const QUOTED = /(?<=^\uFEFF?|[,\r\n])"[^"]*(?:""[^"]*)*"(?![^,\r\n])/g;
/** In some locales a spreadsheet splits cells at a semicolon. */
const BARE = /[^,;\r\n\uFEFF]+/g;
const CELL = new RegExp(`${QUOTED.source}|${BARE.source}`, 'g');

/**
 * A character that starts a formula, where a cell could start. A spreadsheet that splits at semicolons or tabs does not
 * see our quotes as quotes, so it also starts one after those, and after a line break.
 */
const FORMULA = /[=+\-@＝＋－＠](?<=(?:^|[;\t\r\n])[\s\p{C}"]*.)/gu;
const SIGNED_NUMBER = /^("?) *[+-](\d[\d.,]*(e[+-]?\d+)?%?)?\1$/i;
/** Where the comma is the decimal sign, the cells `-1` and `5+A1` are one formula. */
const RUNS_ON = /^,\d[\d.e% ]*[-+*/^&=<>]/i;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;

/** What a spreadsheet would run gets an apostrophe, which makes it text. */
export function withoutFormulas(csv: string): string {
  // Spreadsheets differ over a stray quote, so after one no quote can be trusted to keep a comma in its cell.
  const cells = csv.replace(QUOTED, '').includes('"') ? BARE : CELL;
  const isNumber = (cell: string, at: number): boolean =>
    SIGNED_NUMBER.test(cell) && (csv[at - 1] === ',' || !RUNS_ON.test(csv.slice(at + cell.length)));
  return csv.replace(cells, (cell, at) => (isNumber(cell, at) ? cell : cell.replace(FORMULA, "'$&")));
}

/** Without the byte order mark, Excel would not read it as UTF-8. */
export function toCsv(rows: unknown[][]): string {
  return withoutFormulas(`\uFEFF${rows.map((row) => `${row.map(toCell).join(',')}\r\n`).join('')}`);
}

function toCell(value: unknown): string {
  if (value == null) return '';
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return NUMBER.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}
