// Rows under headings that sort them.
import type { Column } from '../../runtime/result/index.js';
import { h } from '../dom.js';
import { drawValue, headingOf, lineOf, valueAt } from './values.js';

export interface Grid {
  element: HTMLElement;
  /** In the order shown. */
  rows(): unknown[];
  add(rows: unknown[]): void;
}

const collator = new Intl.Collator(undefined, { numeric: true });

export function drawGrid(name: string, columns: Column[], first: unknown[]): Grid {
  let loaded = first;
  let order: { column: Column; sign: 1 | -1 } | undefined;
  const body = h('tbody');
  const alignment = ({ kind }: Column): string => (kind === 'number' ? 'end' : '');
  const headings = columns.map((column) =>
    h(
      'th',
      { scope: 'col', className: alignment(column) },
      h('button', { onclick: () => sortBy(column) }, headingOf(column)),
    ),
  );

  /** The third click brings back the API's own order. */
  function sortBy(column: Column): void {
    if (order?.column !== column) order = { column, sign: 1 };
    else order = order.sign === 1 ? { column, sign: -1 } : undefined;
    for (const [index, heading] of headings.entries()) {
      heading.ariaSort = order && columns[index] === column ? (order.sign === 1 ? 'ascending' : 'descending') : null;
    }
    fill();
  }

  function rows(): unknown[] {
    if (!order) return loaded;
    const { column, sign } = order;
    return loaded.toSorted((one, other) => {
      const [a, b] = [valueAt(one, column.path), valueAt(other, column.path)];
      if (a == null || b == null) return Number(a == null) - Number(b == null);
      // A decimal or a long integer may come as text.
      return sign * (Number(a) - Number(b) || collator.compare(lineOf(a), lineOf(b)));
    });
  }

  function fill(): void {
    body.replaceChildren();
    for (const row of rows()) {
      const cells = columns.map((column) =>
        h('td', { className: alignment(column) }, drawValue(valueAt(row, column.path), column)),
      );
      body.append(h('tr', {}, cells));
    }
  }

  function add(more: unknown[]): void {
    loaded = loaded.concat(more);
    fill();
  }

  fill();
  const table = h('table', {}, h('thead', {}, h('tr', {}, headings)), body);
  return { element: h('div', { className: 'grid', role: 'region', ariaLabel: name, tabIndex: 0 }, table), rows, add };
}
