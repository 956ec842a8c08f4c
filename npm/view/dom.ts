type Child = Node | string | false | undefined;

/** A string among the children becomes a text node. Nothing in this folder parses markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  // One at a time, since a long table has more rows than a call may have arguments.
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export type Tone = 'success' | 'warning' | 'danger' | 'plain';

export function notice(tone: Tone, heading: string, detail?: string): HTMLElement {
  const role = tone === 'danger' ? 'alert' : 'status';
  return h('div', { className: `notice ${tone}`, role }, h('strong', {}, heading), detail && h('p', {}, detail));
}

export function waiting(text: string): HTMLElement {
  return h('p', { className: 'waiting', role: 'status' }, text);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
