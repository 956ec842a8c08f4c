// What generated modules call. It is public only for them: write tools by hand with plain Zod.
export type { JsonSchema, Problem, ReadArguments, ResultData, Variables } from '../shape/index.js';
export { enumOf, input, oneOf, output, outputUnion, scalar, variables } from './declarations.js';
export { document, documentNode, fragment } from './documents.js';
export { tool, tools } from './tool.js';
export type {
  EnumSchema,
  FragmentDocument,
  Json,
  JsonValue,
  ObjectSchema,
  OneOf,
  Operation,
  OperationType,
  Tool,
  ToolAnnotations,
  ToolConfig,
  ToolDefinition,
  TypedDocument,
  TypedDocumentNode,
  TypedDocumentString,
  UnionSchema,
} from './types.js';
