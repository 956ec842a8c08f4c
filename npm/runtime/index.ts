export type { CallableTool, CallContext, Caller, CheckedCall, MutationPolicy } from './call/index.js';
export { contextFromSdk, createRuntime, type Runtime, type RuntimeOptions } from './call/index.js';
export {
  type GraphQLErrorEntry,
  isOperationError,
  OperationError,
  type OperationErrorKind,
  type Verdict,
} from './errors/index.js';
export type { Fetch } from './http/index.js';
export type { ContextFunction } from './in-process/index.js';
// What generated modules call is public only for them: write tools by hand with plain Zod.
export {
  document,
  documentNode,
  type EnumSchema,
  enumOf,
  type FragmentDocument,
  fragment,
  input,
  type Json,
  type JsonSchema,
  type JsonValue,
  type ObjectSchema,
  type OneOf,
  type Operation,
  type OperationType,
  oneOf,
  output,
  outputUnion,
  type Problem,
  type ReadArguments,
  type ResultData,
  // A module of 0.1.0 states no format, and calls one of these four before any other that is gone.
  refuseModule as jsonSchemaScalar,
  refuseModule as readTool,
  refuseModule as tools,
  refuseModule as writeTool,
  requireFormat,
  scalar,
  type Tool,
  type ToolAnnotations,
  type ToolConfig,
  type ToolDefinition,
  type TypedDocument,
  type TypedDocumentNode,
  type TypedDocumentString,
  tool,
  toolList,
  type UnionSchema,
  type Variables,
  variables,
} from './module/index.js';
export { errorResult, type Outcome, partialErrors, successResult, type ToolResult } from './result/index.js';
export type { AuditRecord } from './telemetry/index.js';
export { observeTool } from './telemetry/index.js';
export type { HeadersFunction, PersistedDocuments } from './transport/index.js';
