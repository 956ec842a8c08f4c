export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTextList(value: unknown): value is readonly string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** Follows own keys only, so that a path such as `constructor` finds nothing. */
export function valueAt(root: unknown, path: readonly PropertyKey[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** Gives `undefined` for text that is not JSON. The parser's own error would quote the text. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** In JSON, a surrogate's escape. It is one only after an even number of backslashes. */
const SURROGATE = /\\ud[89a-f][\da-f]{2}(?<=(?<!\\)(?:\\\\)*\\u.{4})/;
/** Looks back from the end of such an escape: it neither begins a pair nor ends one. */
const IS_ALONE = /(?!(?<=d[89ab]..)\\ud[c-f])(?<!(?<!\\)(?:\\\\)*\\ud[89ab]..\\ud[c-f]..)/;
const LONE_SURROGATE = /* @__PURE__ */ new RegExp(SURROGATE.source + IS_ALONE.source, 'gi');

/** The same JSON with U+FFFD for each half of a character, over which a strict reader refuses a whole message. */
export function wellFormedJson(json: string): string {
  return json.includes('\\u') ? json.replace(LONE_SURROGATE, '\\ufffd') : json;
}

/** Whether a double would change this JSON number. Every integer past 2^53 counts, so that one field's values have one type. */
export function losesDigits(literal: string): boolean {
  const number = Number(literal);
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER && !/e/i.test(literal)) return true;
  return significantDigits(literal) !== significantDigits(String(number));
}

function significantDigits(literal: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(literal.replace(/[eE].*|\./g, ''))?.[0] ?? '';
}

/** A copy of what would be sent, for a user's function that must not change the original. */
export function jsonCopy<T extends object>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** A copy of JSON with each key, and each value that holds no other, changed. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (!isObject(value)) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [change(key), mapLeaves(inner, change)]));
}

/** An identifier that may have come as a number, as text. One past 2^53 has been rounded, and may be someone else's. */
export function identifierOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value || undefined;
  return Number.isSafeInteger(value) || typeof value === 'bigint' ? String(value) : undefined;
}

/** What each of these characters of JSON adds to the heap when it is parsed, about. */
const COSTS = [
  ['{', 40],
  ['[', 40],
  [',', 16],
] as const;

/** The bytes of memory that JSON takes once it is parsed. A list of small values takes twenty times its text. */
export function parsedCost(json: string): number {
  let cost = 2 * json.length;
  for (const [sign, bytes] of COSTS) {
    for (let at = json.indexOf(sign); at >= 0; at = json.indexOf(sign, at + 1)) cost += bytes;
  }
  return cost;
}

/** A copy with a value at a path. It copies only what is on the way, and adds the objects that are missing there. */
export function withValueAt<T>(root: T, [key, ...below]: readonly PropertyKey[], value: unknown): T {
  if (key === undefined) return value as T;
  const inner = withValueAt(valueAt(root, [key]), below, value);
  return (Array.isArray(root) ? root.with(key as number, inner) : { ...root, [key]: inner }) as T;
}
