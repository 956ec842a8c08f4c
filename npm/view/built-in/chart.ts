// A bar or line chart, drawn again at each width so that its text keeps its size.
import type { Column, Shown } from '../../runtime/result/index.js';
import { h } from '../dom.js';
import { drawGrid } from './grid.js';

type Chart = Extract<Shown, { kind: 'chart' }>;

const HEIGHT = 240;
const [TOP, BOTTOM] = [8, HEIGHT - 24];
/** About what a character of a label takes. */
const CHARACTER_WIDTH = 7;
const MAX_LABEL_LENGTH = 14;
const MAX_BAR_WIDTH = 44;
const COLOURS = 8;

const compact = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 6 });
const colourOf = (index: number): string => `series-${index % COLOURS}`;

export function drawChart(chart: Chart): HTMLElement {
  const { title = 'Chart', type, labels, series } = chart;
  if (labels.length === 0 || series.length === 0) {
    return h(
      'section',
      { className: 'panel' },
      h('h2', {}, title),
      h('p', { className: 'empty' }, 'There are no values.'),
    );
  }
  const figure = h('div', { className: 'chart', role: 'img', ariaLabel: `${title}, a ${type} chart` });
  new ResizeObserver(() => figure.replaceChildren(plot(chart, figure.clientWidth))).observe(figure);
  const legend = series.map(({ name }, index) => h('small', { className: colourOf(index) }, name));

  const columns = ['label', ...series.map(({ name }) => name)].map(
    (label, index): Column => ({ path: [String(index)], label, kind: index === 0 ? 'text' : 'number' }),
  );
  const rows = labels.map((label, index) => ({ ...[label, ...series.map(({ values }) => values[index])] }));
  const values = h('details', {}, h('summary', {}, 'Values'), drawGrid(title, columns, rows).element);
  return h(
    'section',
    { className: 'panel' },
    h('h2', {}, title),
    h('div', { className: 'legend' }, legend),
    figure,
    values,
  );
}

function plot({ type, labels, series }: Chart, width: number): SVGElement {
  const ticks = ticksOf(series.flatMap(({ values }) => values));
  const [low, high] = [ticks[0] as number, ticks.at(-1) as number];
  const left = Math.max(...ticks.map((tick) => compact.format(tick).length)) * CHARACTER_WIDTH + 10;
  const band = Math.max(width - left, 1) / labels.length;
  const x = (index: number): number => left + (index + 0.5) * band;
  const y = (value: number): number => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  const root = svg('svg', { width, height: HEIGHT });

  for (const tick of ticks) {
    root.append(
      svg('line', { x1: left, x2: width, y1: y(tick), y2: y(tick), class: tick === 0 ? 'zero' : '' }),
      svg('text', { x: left - 8, y: y(tick) + 4, 'text-anchor': 'end' }, compact.format(tick)),
    );
  }

  // A few labels are shortened to fit. Of many, only some are shown.
  const longest = labels.reduce((most, { length }) => Math.max(most, length), 1);
  const needed = Math.min(longest, labels.length > 8 ? MAX_LABEL_LENGTH : 4) * CHARACTER_WIDTH + 8;
  const every = Math.ceil(needed / band);
  const room = Math.floor((every * band - 8) / CHARACTER_WIDTH);
  for (let index = Math.floor((every - 1) / 2); index <= labels.length - every / 2; index += every) {
    const label = labels[index] ?? '';
    const text = label.length > room ? `${label.slice(0, room - 1)}…` : label;
    root.append(svg('text', { x: x(index), y: HEIGHT - 5, 'text-anchor': 'middle' }, text));
  }

  const bar = Math.min((band * 0.74) / series.length, MAX_BAR_WIDTH);
  for (const [order, { name, values }] of series.entries()) {
    const group = root.appendChild(svg('g', { class: colourOf(order) }));
    if (type === 'line')
      group.append(svg('polyline', { points: values.map((value, index) => [x(index), y(value)]).join(' ') }));
    for (const [index, value] of values.entries()) {
      const tip = svg('title', {}, `${labels[index]}, ${name}: ${value}`);
      const box = {
        x: x(index) + (order - series.length / 2 + 0.04) * bar,
        y: Math.min(y(value), y(0)),
        width: bar * 0.92,
        height: Math.abs(y(value) - y(0)),
        rx: Math.min(3, bar / 4),
      };
      const dot = { cx: x(index), cy: y(value), r: Math.min(3.5, band / 4) };
      group.append(type === 'bar' ? svg('rect', box, tip) : svg('circle', dot, tip));
    }
  }
  return root;
}

/** Round values that span the data and zero. */
function ticksOf(values: number[]): number[] {
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = values.reduce((a, b) => Math.max(a, b), 0) || (low === 0 ? 1 : 0);
  const rough = high / 5 - low / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
