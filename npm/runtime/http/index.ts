export { readEndpoint } from './endpoint.js';
export { exchange } from './exchange.js';
export { dropClosedConnections } from './idle.js';
export type {
  Answer,
  AnswerHeaders,
  Fetch,
  HttpAnswer,
  HttpClient,
  HttpRequest,
  Progress,
  Throttling,
} from './types.js';
export { importUnbundled } from './unbundled.js';
