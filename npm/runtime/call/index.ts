export {
  type Answering,
  type CallableTool,
  type ExplorerTool,
  isPreparing,
  type PreparedCall,
  type Preparing,
  variablesOf,
} from './callable-tool.js';
export type { CallContext, Caller } from './caller.js';
export type { MutationPolicy } from './policy.js';
export { limitResult, settleResultLimit } from './result-limit.js';
export { createRuntime, RUNTIME_KEYS, type Runtime, type RuntimeOptions } from './runtime.js';
export { contextFromSdk } from './sdk-context.js';
