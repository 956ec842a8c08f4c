export { createDriftLog, type OnDrift } from './drift.js';
export { graphqlErrors } from './graphql-errors.js';
export { judgeOutcome, readResponse } from './response.js';
export {
  errorResult,
  type Outcome,
  outcomeOfData,
  outcomeOfError,
  outcomeOfResult,
  successResult,
  type ToolResult,
} from './tool-result.js';
