export type { ExplorerTool } from '../runtime/call/index.js';
export { type ExplorerOptions, explorerTools } from './explorer/index.js';
export { type IntrospectOptions, introspect } from './introspect.js';
export {
  type RootField,
  type RootFieldTool,
  type ToolsFromSchemaOptions,
  type ToolsFromUrlOptions,
  toolsFromSchema,
  toolsFromUrl,
} from './root-fields/index.js';
