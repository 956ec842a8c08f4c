// An API, or a gateway before it, often gives its reason in JSON that is no list of GraphQL errors.
import { isObject } from '../../support/index.js';

/** These match a key in any case, with or without `_` or `-`. */
const REASON_KEY =
  /^(error|err|fault|status|user)?(messages?|msg|description|details?|reason|title|text|string|summary)$|^(errors?|fault)$/;
const CODE_KEY = /^(error)?code$/;

/** As in `{ "error": { "errors": [{ "message": "…" }] } }`. */
const MAX_DEPTH = 4;

/** A text with one of these quotes a page. `<token>` is not one. */
const HTML = /<\/[a-z]|<!doctype|<(html|head|body|script|style|meta|div|p|br|hr|h\d)\b|<[a-z]+ [a-z-]+=/i;

export function reasonsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [withoutHtml(value).trim()].filter(Boolean);
  if (depth >= MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => reasonsIn(item, depth + 1));
  return valuesAt(value, REASON_KEY).flatMap((inner) => reasonsIn(inner, depth + 1));
}

/** For `errors` that holds texts by the names of what they are about. */
export function namedReasonsIn(errors: unknown): string[] {
  if (!isObject(errors) || reasonsIn(errors).length > 0) return [];
  return Object.entries(errors).flatMap(([name, said]) =>
    [said]
      .flat()
      .flatMap((text) => (typeof text === 'string' ? reasonsIn(text) : []))
      .map((text) => `${name}: ${text}`),
  );
}

export function codeIn(value: unknown): unknown {
  const codes = [value, ...valuesAt(value, REASON_KEY)].flat().flatMap((holder) => valuesAt(holder, CODE_KEY));
  return codes.find((code) => typeof code === 'number' || (typeof code === 'string' && !HTML.test(code)));
}

function valuesAt(value: unknown, keys: RegExp): unknown[] {
  const entries = Object.entries(isObject(value) ? value : {});
  return entries.filter(([key]) => keys.test(key.toLowerCase().replace(/[_-]/g, ''))).map(([, inner]) => inner);
}

function withoutHtml(text: string): string {
  return HTML.test(text) ? text.slice(0, text.indexOf('<')) : text;
}
