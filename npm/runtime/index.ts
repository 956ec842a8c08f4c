export { setContextSource } from './ambient.js';
export type { AuditOptions, AuditRecord } from './audit.js';
export type { CallContext, Caller } from './caller.js';
export {
  type GraphQLErrorEntry,
  isOperationError,
  OperationError,
  type OperationErrorDetails,
  type OperationErrorKind,
} from './errors.js';
export type { HeadersFunction } from './headers.js';
export type { Fetch } from './http.js';
export * from './module/index.js';
export { observeTool } from './observe.js';
export { partialErrors } from './partial-data.js';
export type { MutationPolicy } from './policy.js';
export type { PersistedDocuments } from './request-body.js';
export {
  type CallableTool,
  createRuntime,
  type PreparedCall,
  type PreparingTool,
  type Runtime,
  type RuntimeOptions,
} from './runtime.js';
export { contextFromSdk } from './sdk-context.js';
export type { EndpointOptions } from './send.js';
export { errorResult, type Outcome, successResult, type ToolResult } from './tool-result.js';
