export { readEndpoint } from './endpoint.js';
export { post } from './exchange.js';
export { platformFetch } from './fetch.js';
export { dropClosedConnections } from './idle.js';
export type { Answer, AnswerHeaders, Fetch, HttpAnswer, HttpRequest, Progress, Throttling } from './types.js';
export { importUnbundled } from './unbundled.js';
