export { createDriftLog, type OnDrift } from './drift.js';
export { graphqlErrors } from './graphql-errors.js';
export { judgeResponse, readResponse } from './response.js';
