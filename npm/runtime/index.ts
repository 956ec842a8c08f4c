export { type GraphQLErrorEntry, OperationError, type OperationErrorKind } from './errors.js';
export type { EndpointOptions, Fetch } from './http.js';
export * from './module/index.js';
export type { MutationPolicy } from './policy.js';
export { createRuntime, type Runtime, type RuntimeOptions } from './runtime.js';
export type { ToolResult } from './tool-result.js';
