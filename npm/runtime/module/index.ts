// What generated modules call, and the types of what they hold.
export { enumOf, input, oneOf, output, outputUnion, scalar, variables } from './declarations.js';
export { createOperation, document, documentNode, fragment, type OperationSettings } from './documents.js';
export { requireFormat } from './format.js';
export { argumentsOf, operationTool, type ToolSource } from './operation-tool.js';
export { tool, toolList } from './tool.js';
export type {
  EnumSchema,
  FragmentDocument,
  ObjectSchema,
  OneOf,
  Tool,
  ToolDefinition,
  TypedDocumentNode,
  TypedDocumentString,
  UnionSchema,
} from './types.js';
