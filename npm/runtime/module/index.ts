// What generated modules call, and the types of what they hold.
export { enumOf, input, oneOf, output, outputUnion, scalar, variables } from './declarations.js';
export { createOperation, document, documentNode, fragment, type OperationSettings } from './documents.js';
export { requireFormat } from './format.js';
export { type OpenSelection, operationTool, type ToolSource, tool, toolList } from './operation-tool.js';
export type * from './types.js';
