export type { Caller } from '../runtime/index.js';
export type { AuthOptions, UpstreamAuthOptions } from './auth/index.js';
export { type CustomTool, type DefineToolOptions, defineTool, type ToolContext } from './define-tool/index.js';
export { createHandler } from './http/index.js';
export { type RunningServer, serve } from './node/index.js';
export type { ConfirmPolicy, HandlerOptions, ServeOptions, ToolGroup } from './options.js';
export type { Registry, RegistryContext } from './registry/index.js';
