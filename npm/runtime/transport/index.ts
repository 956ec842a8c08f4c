export { withDeadline } from './deadline.js';
export {
  DEFAULT_HEADERS,
  type HeadersFunction,
  type HeaderValues,
  isHeaderName,
  normalizeHeaders,
  readForwardedNames,
} from './headers.js';
export { createRedact, credentialsIn } from './redact.js';
export type { Authorization, Remedy } from './refused-token.js';
export type { PersistedDocuments } from './request-body.js';
export { DEFAULT_RETRIES, post, readHttpAnswer, withRetries } from './retry.js';
export { createSender, type Exchange, type Send, type Sending, type TransportSettings, withinLimits } from './send.js';
export { createTraffic, type Traffic } from './traffic.js';
