export type { Caller } from '../runtime/index.js';
export type { AuthOptions, UpstreamAuthOptions } from './auth/index.js';
export { createHandler } from './http/endpoint.js';
export type {
  ConfirmPolicy,
  HandlerOptions,
  RunningServer,
  ServeOptions,
  ToolGroup,
} from './options.js';
export type { Registry, RegistryContext } from './registry/types.js';
export { serve } from './serve.js';
export { type CustomTool, type DefineToolOptions, defineTool, type ToolContext } from './tools/define-tool.js';
