export { abridge, listErrors, NO_MESSAGE } from './api-errors.js';
export {
  type GraphQLErrorEntry,
  isOperationError,
  messageOf,
  OperationError,
  type OperationErrorKind,
  type Redact,
  verdictOfError,
} from './errors.js';
export {
  cancelled,
  credentialsFailure,
  deniedMutation,
  failedResult,
  graphqlFailure,
  httpFailure,
  invalidArguments,
  invalidResult,
  isHtml,
  missingScopes,
  networkFailure,
  networkReason,
  notJson,
  resultTooDeep,
  STILL_RUNNING,
  shortenedNote,
  timedOut,
  tooLarge,
  unjudgedResult,
  unsupportedSubscription,
  unusableBinding,
  unusableResponse,
  verdictNote,
  writeResultTooLarge,
} from './failures.js';
export { contextFailure, unusableSchema } from './in-process.js';
export {
  type Change,
  type LargeField,
  recordTooLarge,
  resultTooLarge,
  smallerPageNote,
  type WaysOn,
} from './large-results.js';
export { cutOff, NoTurn, noTurn } from './load.js';
export { HAPPENED, overallVerdict, tellVerdict, type Verdict, type Write } from './verdicts.js';
