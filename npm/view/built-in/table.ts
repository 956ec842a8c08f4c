// A list, with its further pages and its CSV.
import type { App } from '@modelcontextprotocol/ext-apps';
import { toCsv } from '../../csv/index.js';
import type { Column } from '../../runtime/result/index.js';
import { h, notice } from '../dom.js';
import { failure, textOf } from '../host.js';
import { downloadButton } from './download.js';
import { drawGrid } from './grid.js';
import { valueAt } from './values.js';

export interface Page {
  rows: unknown[];
  warnings?: HTMLElement[];
  next?: (() => Promise<Page>) | undefined;
}

export function drawTable(app: App, title: string, columns: Column[], first: Page, beside?: HTMLElement): HTMLElement {
  const heading = h('h2', {}, title);
  let { next } = first;
  if (first.rows.length === 0 && !next) {
    const empty = h('p', { className: 'empty' }, 'There are no rows.');
    return h('section', { className: 'panel' }, heading, first.warnings, empty, beside);
  }
  const grid = drawGrid(title, columns, first.rows);
  const count = h('small', { role: 'status', tabIndex: -1 });
  const more = h('button', { onclick: loadMore }, 'Load more');
  const footer = h('footer', { className: 'actions' }, count, more);
  const download = downloadButton(app, 'Download CSV', () => ({
    uri: `file:///${encodeURIComponent(title.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase())}.csv`,
    mimeType: 'text/csv',
    text: toCsv([
      columns.map(({ label }) => label || 'value'),
      ...grid.rows().map((row) => columns.map(({ path }) => valueAt(row, path))),
    ]),
  }));
  let fault: HTMLElement | undefined;

  function showCount(): void {
    const { length } = grid.rows();
    count.textContent = `${length.toLocaleString()} ${length === 1 ? 'row' : 'rows'}${next ? ' so far' : ''}`;
    if (next) return;
    if (document.activeElement === more) count.focus();
    more.remove();
  }

  async function loadMore(): Promise<void> {
    // A button that is `disabled` would lose the keyboard's focus.
    if (!next || more.ariaDisabled) return;
    more.ariaDisabled = 'true';
    count.textContent = 'Loading…';
    fault?.remove();
    try {
      const page = await next();
      next = page.next;
      grid.add(page.rows);
      footer.before(...(page.warnings ?? []));
    } catch (error) {
      fault = notice('danger', 'The next page could not be loaded.', textOf(failure(error)));
      footer.before(fault);
    }
    more.ariaDisabled = null;
    showCount();
  }

  showCount();
  const header = h('header', { className: 'actions' }, heading, download);
  return h('section', { className: 'panel' }, header, first.warnings, beside, grid.element, footer);
}
