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
  adviceToWait,
  afterSending,
  cancelled,
  credentialsFailure,
  failureWithoutData,
  graphqlFailure,
  invalidArguments,
  isHtml,
  listProblems,
  networkFailure,
  STILL_RUNNING,
  timedOut,
  tooLarge,
  unusableResponse,
} from './failures.js';
export { explanationIn, MAX_READ_LENGTH, withoutInternals } from './internals.js';
export { NoTurn, noTurn } from './load.js';
export { faultOfCertificate, networkReason } from './network.js';
export { describeWrites, HAPPENED, overallVerdict, tellVerdict, type Verdict, type Write } from './verdicts.js';
