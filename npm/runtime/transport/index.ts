export { withDeadline } from './deadline.js';
export {
  checkHeadersOption,
  DEFAULT_HEADERS,
  type HeadersFunction,
  type HeaderValues,
  isHeaderName,
  normalizeHeaders,
} from './headers.js';
export { checkEndpoint, type Fetch, type HttpAnswer } from './http.js';
export { settleLimits } from './limits.js';
export { createRedact, type Redact } from './redact.js';
export type { PersistedDocuments } from './request-body.js';
export { type Answer, type Progress, postWithRetries } from './retry.js';
export { createSender, type EndpointOptions, type Exchange } from './send.js';
