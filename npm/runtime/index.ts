export type { CallableTool, MutationPolicy } from './call/index.js';
export {
  contextFromSdk,
  createRuntime,
  errorResult,
  type Runtime,
  type RuntimeOptions,
  type ToolAnnotations,
  type ToolConfig,
} from './call/index.js';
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
  type ObjectSchema,
  type OneOf,
  oneOf,
  output,
  outputUnion,
  requireFormat,
  scalar,
  type Tool,
  type ToolDefinition,
  type TypedDocumentNode,
  type TypedDocumentString,
  tool,
  toolList,
  type UnionSchema,
  variables,
} from './module/index.js';
export type {
  CallContext,
  Caller,
  CheckedCall,
  Json,
  JsonValue,
  Operation,
  OperationType,
  TypedDocument,
} from './operation/index.js';
export { type Outcome, partialErrors, successResult, type ToolResult } from './result/index.js';
export type { JsonSchema, Problem, ReadArguments, ResultData, Variables } from './shape/index.js';
export type { AuditRecord } from './telemetry/index.js';
export { observeTool } from './telemetry/index.js';
export type { HeadersFunction, PersistedDocuments } from './transport/index.js';
