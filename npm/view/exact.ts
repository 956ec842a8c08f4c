// Draws what a person is asked to approve, so that nothing in it is hidden or seems to be something else.
import { h, isRecord } from './dom.js';

/** Whatever has no glyph or reorders text, and every space but the plain one. */
const UNSEEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/** A longer text scrolls, under a line that gives its size. */
const LONG_TEXT = 1000;

export function exactText(text: string): (Node | string)[] {
  return text.split(UNSEEN).flatMap<Node | string>((part, index) => {
    if (index % 2 === 0) return [part];
    if (part === '\n') return [h('span', { className: 'break' }, part)];
    const code = (part.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
    return [h('mark', { title: 'An invisible character' }, `U+${code}`)];
  });
}

export function exactValue(value: unknown, key?: string): HTMLElement {
  if (typeof value === 'string') {
    const text = h('q', {}, exactText(value));
    if (value.length <= LONG_TEXT) return text;
    const bytes = Math.floor((value.replace(/==?$/, '').length * 3) / 4);
    const size = key === 'base64' ? `${bytes.toLocaleString()} bytes` : `${value.length.toLocaleString()} characters`;
    return h('div', {}, h('small', {}, size), h('div', { className: 'long', tabIndex: 0 }, text));
  }
  const entries = isRecord(value) || Array.isArray(value) ? Object.entries(value) : [];
  if (entries.length === 0) return h('code', {}, JSON.stringify(value));
  return h(
    'dl',
    {},
    entries.map(([name, inner]) => {
      const label = Array.isArray(value) ? `#${Number(name) + 1}` : exactText(name);
      return h('div', {}, h('dt', {}, label), h('dd', {}, exactValue(inner, name)));
    }),
  );
}
