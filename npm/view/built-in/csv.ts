/**
 * A character that starts a formula, where a cell could start. A spreadsheet that splits at semicolons or tabs does not
 * see our quotes as quotes, so it also starts one after those, and after a line break.
 */
const FORMULA = /[=+\-@＝＋－＠](?<=(?:^|[;\t\r\n])[\s\p{C}"]*.)/gu;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;

/** Without the byte order mark, Excel would not read it as UTF-8. */
export function toCsv(rows: unknown[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(toCell).join(',')}\r\n`).join('')}`;
}

function toCell(value: unknown): string {
  if (value == null) return '';
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return NUMBER.test(text) ? text : `"${text.replace(FORMULA, "'$&").replaceAll('"', '""')}"`;
}
