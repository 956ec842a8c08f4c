export { type Api, createApi, mutationRule, type ReadFile, type Stoppable } from './api.js';
export { withoutKeys } from './arguments.js';
export { failed } from './fit/index.js';
export { forApiOf, type MutationPolicy, type RuntimeOptions, runtimeOptions } from './options.js';
export { refusalOf, scopesOf } from './policy.js';
export { createExecute, type Execute, type Guard, operationAction } from './run-operation.js';
export { type Approver, type Proposal, runTool, wouldAsk } from './run-tool.js';
export { createRuntime, type Runtime } from './runtime.js';
export { contextFromSdk } from './sdk-context.js';
export { errorForCaller, errorResult, reasonIn } from './thrown.js';
export {
  type Access,
  type Action,
  type CallableTool,
  createTool,
  isTool,
  type ResultPaths,
  type RootFieldOrigin,
  type Serving,
  type SkippedField,
  type Subject,
  servingOf,
  type ToolCall,
} from './tool.js';
export type { ToolAnnotations, ToolConfig } from './tool-config.js';
export { localTool, zodTool } from './zod-tool.js';
