export { checkInteger, checkTimeout, isListOfNames } from './check-options.js';
export { isObject, parseJson, valueAt } from './json.js';
export { lazy, memoized, once } from './lazy.js';
export { checkKeys, type Misplaced, type OptionKeys, pickOptions } from './option-keys.js';
export { setRecent } from './recent.js';
export {
  bulleted,
  byteLength,
  clip,
  decodeUtf8,
  limitText,
  MAX_BYTES_PER_UNIT,
  MAX_LISTED,
  quote,
  sha256,
} from './text.js';
export { createTextIndex, type Entry } from './text-index.js';
