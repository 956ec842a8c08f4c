import type { Column } from '../../runtime/result/index.js';
import { h, isRecord } from '../dom.js';
import { drawGrid } from './grid.js';
import { columnsOf, drawValue, headingOf, valueAt } from './values.js';

/** One record. A list of records in it is a table. */
export function drawCard(record: unknown, columns: Column[]): HTMLElement {
  return h(
    'dl',
    {},
    columns.map((column) => {
      const value = valueAt(record, column.path);
      const isTable = Array.isArray(value) && value.some(isRecord);
      const drawn = isTable ? drawGrid(headingOf(column), columnsOf(value), value).element : drawValue(value, column);
      return h('div', {}, h('dt', {}, headingOf(column)), h('dd', {}, drawn));
    }),
  );
}
