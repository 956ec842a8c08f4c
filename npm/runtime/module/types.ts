// The contract between generated modules and the runtime. A change that breaks a module raises FORMAT in format.ts.
import type { DocumentNode } from 'graphql';
import type * as z from 'zod/v4';
import type { CallableTool, ToolConfig } from '../call/index.js';
import type { TypedDocument } from '../operation/index.js';

/** Exactly one key of `T`. */
export type OneOf<T> = { [Key in keyof T]: Pick<T, Key> & { [Other in Exclude<keyof T, Key>]?: never } }[keyof T];

/** A Zod object that parses to `T`, with a `.shape` entry for each of its keys. */
export type ObjectSchema<T> = z.ZodObject<ZodShape<T>, z.core.$strict>;

export type UnionSchema<T> = z.ZodType<T, T>;

export type EnumSchema<T extends string> = z.ZodEnum<{ [Value in T]: Value }>;

type ZodShape<T> = {
  [Key in keyof T]-?: undefined extends T[Key]
    ? z.ZodOptional<z.ZodType<Exclude<T[Key], undefined>, Exclude<T[Key], undefined>>>
    : z.ZodType<T[Key], T[Key]>;
};

/** The document under `documentMode: string`. It has a string's methods, as codegen's own does. */
// biome-ignore lint/complexity/noBannedTypes: clients that take codegen's typed strings ask for the wrapper type.
export type TypedDocumentString<TResult, TVariables> = TypedDocument<TResult, TVariables> & String;

/** The document under `documentMode: documentNode`. */
export type TypedDocumentNode<TResult, TVariables> = TypedDocument<TResult, TVariables> & DocumentNode;

export interface FragmentDocument {
  /** The text, with the fragments that it reaches. */
  toString(): string;
}

/** Any operation's tool. */
export interface ToolDefinition extends CallableTool {
  readonly document: TypedDocument;
  readonly inputSchemaObject: z.ZodObject;
  readonly outputSchemaObject: z.ZodObject;
  readonly config: ToolConfig;
}

/** One operation's tool. */
export interface Tool<TResult, TVariables> extends Omit<CallableTool, 'config'> {
  readonly document: TypedDocument<TResult, TVariables>;
  readonly inputSchemaObject: ObjectSchema<TVariables>;
  readonly outputSchemaObject: ObjectSchema<TResult>;
  readonly config: ToolConfig<TResult, TVariables>;
}
