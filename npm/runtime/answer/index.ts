export { createDriftLog, type OnDrift } from './drift.js';
export { longNumbersIn } from './exact-numbers.js';
export { graphqlErrors } from './graphql-errors.js';
export { type Reading, readerOf } from './response.js';
