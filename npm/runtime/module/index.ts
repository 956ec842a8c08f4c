// What generated modules call, and the types of what they hold.
export type { JsonSchema, Problem, ReadArguments, ResultData, Variables } from '../shape/index.js';
export { enumOf, input, oneOf, output, outputUnion, scalar, variables } from './declarations.js';
export { document, documentNode, fragment } from './documents.js';
export { refuseModule, requireFormat } from './format.js';
export { tool, toolList } from './tool.js';
export type {
  AdvertisedSchema,
  Binding,
  EnumSchema,
  FragmentDocument,
  Json,
  JsonValue,
  ObjectSchema,
  OneOf,
  Operation,
  OperationType,
  Page,
  Rule,
  Tool,
  ToolAnnotations,
  ToolConfig,
  ToolDefinition,
  TypedDocument,
  TypedDocumentNode,
  TypedDocumentString,
  UnionSchema,
  VerdictRules,
} from './types.js';
