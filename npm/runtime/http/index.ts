export { readEndpoint } from './endpoint.js';
export { exchange } from './exchange.js';
export { dropClosedConnections } from './idle.js';
export type * from './types.js';
export { importUnbundled } from './unbundled.js';
