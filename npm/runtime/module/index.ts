// What generated modules call, and the types of what they hold.
export { enumOf, input, oneOf, output, outputUnion, scalar, variables } from './declarations.js';
export { document, documentNode, fragment } from './documents.js';
export { refuseModule, requireFormat } from './format.js';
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
