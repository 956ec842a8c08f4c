export { createBudget, FREE_INPUT_BYTES, type Lease } from './budget.js';
export { fromJsonSchema } from './from-json-schema.js';
export { InFlight } from './in-flight.js';
export {
  identifierOf,
  isObject,
  isTextList,
  jsonCopy,
  losesDigits,
  mapLeaves,
  parsedCost,
  parseJson,
  valueAt,
} from './json.js';
export { lazy, memoized, once } from './lazy.js';
export { log } from './log.js';
export {
  byShape,
  byteLimit,
  callback,
  checked,
  milliseconds,
  nonEmptyText,
  optionsObject,
  parseOptions,
  settled,
  textList,
  wholeNumber,
  withoutEffect,
} from './options.js';
export { alternativesOf, meetsChoice, type ScopeChoice, scopeChoices } from './scopes.js';
export { asAbortSignal, asLightSignal, LightSignal, type Signal } from './signal.js';
export { forEachInSlices } from './slices.js';
export {
  bulleted,
  byteLength,
  clip,
  concatBytes,
  decodeUtf8,
  limitText,
  MAX_BYTES_PER_UNIT,
  MAX_LISTED,
  quote,
  REDACTED,
  sha256,
} from './text.js';
export { afterIo, sleep } from './wait.js';
