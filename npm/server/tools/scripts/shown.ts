// What a model is told of `show`, and of what its script showed.
import type { Shown } from '../../../runtime/result/index.js';
import { LIMITS } from './limits.js';

export const SHOW_TYPES = `/** Only the person sees these. At most ${LIMITS.shown}, and ${LIMITS.shownLength} characters in all. */
declare const show: {
table(table: { title?: string; rows: object[] /* maxItems ${LIMITS.rows} */ }): void
chart(chart: { type: 'bar' | 'line'; title?: string; labels: string[]; series: { name: string; values: number[] }[] }): void
file(file: { name: string /* .csv, .json, .md or .txt */; text: string }): void
}`;

export function tellShown(shown: readonly Shown[], hasViews: boolean): string {
  if (!hasViews) return 'Nothing could be shown, since no view is open here. Return the data, and tell it yourself.';
  return `The person was shown ${shown.map(describe).join(', ')}.`;
}

function describe(shown: Shown): string {
  if (shown.kind === 'file') return `the file ${shown.name} to download`;
  if (shown.kind === 'chart') return `a ${shown.type} chart`;
  return `a table of ${shown.rows.length} row${shown.rows.length === 1 ? '' : 's'}`;
}
