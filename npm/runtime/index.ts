export { errorResult, type Outcome, successResult, type ToolResult } from './answer/index.js';
export type { CallableTool, CallContext, Caller, MutationPolicy } from './call/index.js';
export { contextFromSdk, createRuntime, type Runtime, type RuntimeOptions } from './call/index.js';
export {
  type GraphQLErrorEntry,
  isOperationError,
  OperationError,
  type OperationErrorKind,
  partialErrors,
} from './errors/index.js';
export * from './module/index.js';
export type { AuditRecord } from './telemetry/index.js';
export { observeTool } from './telemetry/index.js';
export type { Fetch, HeadersFunction, PersistedDocuments } from './transport/index.js';
