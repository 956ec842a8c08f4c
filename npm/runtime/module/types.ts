// The contract between generated modules and the runtime. Modules that users have committed depend on it.
import type * as z from 'zod';

export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export type JsonSchema = { [keyword: string]: unknown };

export type Variables = Record<string, unknown>;

export type ResultData = Record<string, unknown>;

/** A Zod object that parses to `T`, with a `.shape` entry for each of its keys. */
export interface ObjectSchema<T> extends z.ZodObject<Shape<T>, z.core.$strict> {
  _zod: z.core.$ZodObjectInternals<Shape<T>, z.core.$strict>;
}

type Shape<T> = {
  [Key in keyof T]-?: undefined extends T[Key]
    ? z.ZodOptional<z.ZodType<Exclude<T[Key], undefined>, Exclude<T[Key], undefined>>>
    : z.ZodType<T[Key], T[Key]>;
};

export type OperationType = 'query' | 'mutation' | 'subscription';

/** What the runtime needs to call an operation. */
export interface Operation {
  readonly type: OperationType;
  /** The name in the GraphQL document. */
  readonly name: string;
  /** The name that policies such as `mutations` go by, also when the operation is not listed as a tool. */
  readonly toolName: string;
  /** The text to send, with the fragments that it reaches. */
  readonly text: string;
  readonly variablesSchema: z.ZodType;
  readonly resultSchema: z.ZodType;
}

/** An operation typed with its result and variables, as `@graphql-typed-document-node/core` types one. */
export interface TypedDocument<TResult = ResultData, TVariables = never> {
  readonly operation: Operation;
  /** Never set. It only carries the types. */
  __apiType?: (variables: TVariables) => TResult;
  toString(): string;
}

export interface ToolAnnotations {
  title: string;
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** The second argument of `registerTool`, on MCP SDK 1 and 2. */
export interface ToolConfig<TResult = ResultData, TVariables = Variables> {
  title: string;
  description?: string;
  annotations: ToolAnnotations;
  inputSchema: z.ZodType<TVariables, TVariables>;
  outputSchema: z.ZodType<TResult, TResult>;
  _meta?: Record<string, unknown>;
}

/** Any tool. */
export interface ToolDefinition {
  readonly name: string;
  readonly document: TypedDocument;
  readonly inputSchemaObject: z.ZodObject;
  readonly outputSchemaObject: z.ZodObject;
  readonly config: ToolConfig;
}

/** One operation's tool. */
export interface Tool<TResult, TVariables> {
  readonly name: string;
  readonly document: TypedDocument<TResult, TVariables>;
  readonly inputSchemaObject: ObjectSchema<TVariables>;
  readonly outputSchemaObject: ObjectSchema<TResult>;
  readonly config: ToolConfig<TResult, TVariables>;
}
