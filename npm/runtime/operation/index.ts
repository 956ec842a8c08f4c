export {
  type CallContext,
  type Caller,
  type CheckedCall,
  callerKey,
  claimAt,
  type InnerContext,
  ownerKey,
  type ProgressReport,
  type ReportProgress,
} from './caller.js';
export type {
  Binding,
  Json,
  JsonValue,
  Operation,
  OperationType,
  Page,
  Path,
  Rule,
  Steps,
  TypedDocument,
  VerdictRules,
} from './operation.js';
