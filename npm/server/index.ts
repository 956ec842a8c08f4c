export type { Caller, CheckedCall } from '../runtime/index.js';
export type { ConfirmFunction, ConfirmPolicy } from '../toolset/index.js';
export type { ApiKeysOptions, AuthOptions, IssuersOptions, UpstreamAuthOptions, VerifyOptions } from './auth/index.js';
export { type CustomTool, type DefineToolOptions, defineTool, type ToolContext } from './define-tool/index.js';
export { createHandler } from './http/index.js';
export { type NodeHandler, type RunningServer, serve, toNodeHandler } from './node/index.js';
export type { HandlerOptions, ServeOptions, ToolGroup } from './options.js';
export type { Registry, RegistryContext } from './registry/index.js';
export type { Store } from './store.js';
