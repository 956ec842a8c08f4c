import { byteLength, isObject, memoized, quote } from '../../../support/index.js';

const measure = (value: unknown): number => byteLength(JSON.stringify(value) ?? '');

/** An object is as large as its members, so each list in a result is written only once. */
const containerBytes = /* @__PURE__ */ memoized((value: object): number => {
  if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return measure(value);
  const members = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return members.reduce((sum, [key, inner]) => sum + measure(key) + jsonBytes(inner) + 2, members.length > 0 ? 1 : 2);
});

/** For data that no longer changes. */
export function jsonBytes(value: unknown): number {
  return typeof value === 'object' && value !== null ? containerBytes(value) : measure(value);
}

/** In a longer list, the number of records is what matters. */
const MAX_ITEMS_COMPARED = 100;

/** A custom scalar may be nested without bound, and each level is measured anew. */
const MAX_DEPTH = 16;

/** The innermost field that holds at least half of its parent, as a path that `fields` would take. */
export function largeField(data: unknown): { path: string; bytes: number } | undefined {
  const keys: string[] = [];
  let [value, bytes, fieldBytes] = [data, jsonBytes(data), 0];
  for (let depth = 0; depth < MAX_DEPTH && typeof value === 'object' && value !== null; depth++) {
    if (Array.isArray(value) && value.length > MAX_ITEMS_COMPARED) break;
    const parts = Object.entries(value).map(([key, inner]) => ({ key, inner, size: jsonBytes(inner) }));
    const largest = parts.reduce((most, part) => (part.size > (most?.size ?? 0) ? part : most), parts[0]);
    if (!largest || (depth > 0 && largest.size * 2 < bytes)) break;
    if (isObject(value)) {
      keys.push(largest.key);
      fieldBytes = largest.size;
    }
    [value, bytes] = [largest.inner, largest.size];
  }
  return keys.length > 0 ? { path: keys.join('.'), bytes: fieldBytes } : undefined;
}

/** Follows "the result of" a query. */
export function describeExcess(toolName: string, data: unknown, bytes: number, maxBytes: number): string {
  const field = largeField(data);
  const largest = field ? ` \`${quote(field.path)}\` takes ${field.bytes} bytes.` : '';
  return `${toolName} is ${bytes} bytes, over the limit of ${maxBytes}, so it is not shown.${largest}`;
}
