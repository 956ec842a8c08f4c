export { type ExplorerOptions, type ExplorerTool, explorerTools } from './explorer/index.js';
export { type IntrospectOptions, introspect } from './introspection/index.js';
export {
  type RootField,
  type RootFieldTool,
  type ToolsFromSchemaOptions,
  type ToolsFromUrlOptions,
  toolsFromSchema,
  toolsFromUrl,
} from './root-fields/index.js';
