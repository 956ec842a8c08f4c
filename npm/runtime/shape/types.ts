// The one description of a value: what the engine decided, with GraphQL's distinctions kept. Each walk reads only this.
import type * as z from 'zod/v4';

export type JsonSchema = { [keyword: string]: unknown };

export type Variables = Record<string, unknown>;

export type ResultData = Record<string, unknown>;

export type Shape =
  | { kind: 'boolean' }
  | TextShape
  | NumberShape
  | EnumShape
  /** A `__typename` that is one of the names, or is none of them. */
  | { kind: 'typename' | 'otherTypename'; names: readonly string[] }
  | ScalarShape
  | { kind: 'list'; item: Shape; maxItems?: number }
  | { kind: 'nullable'; inner: Shape }
  | InputShape
  | ObjectShape
  /** What today's members of an interface or a union have. A newer member may lack some of it. */
  | { kind: 'knownMembers'; inner: Shape }
  | NamedShape;

export interface TextShape {
  kind: 'string' | 'id';
  /** In code points. */
  minLength?: number;
  maxLength?: number;
  pattern?: Pattern;
  enum?: readonly string[];
}

export interface Pattern {
  source: string;
  /** Whether it matches anywhere in the text. It takes linear time. */
  test(text: string): boolean;
}

export interface NumberShape {
  kind: 'int' | 'float';
  minimum?: number;
  maximum?: number;
  enum?: readonly number[];
}

export interface EnumShape {
  kind: 'enum';
  values: readonly string[];
  description?: string | undefined;
  /** Of a long one: clients are shown its name and its first `count` values. All are accepted. */
  excerpt?: { name: string; count: number };
}

/** A custom scalar. With neither `zod` nor `given`, it takes any JSON but null. */
export interface ScalarShape {
  kind: 'scalar';
  /** Absent where it only stands for a JSON Schema. */
  name?: string;
  /** What clients are shown. In a result that has no rules, since a tool passes on any value of the right kind. */
  json: JsonSchema;
  /** The schema's, where `json` has none. */
  description?: string;
  /** The expression from `scalarSchemas`. */
  zod?: (zod: typeof z) => z.ZodType;
  /** The JSON Schema from `scalarSchemas`. */
  given?: JsonSchema;
  /** Converts `given` if that has patterns, which Zod would run as RegExps. */
  convert?: (given: JsonSchema) => z.ZodType;
  /** A variable's rules. They hold of a number, and of text that spells one. */
  bounds?: Bounds;
  /** An upload: `{ name, mimeType, text }`, `{ name, mimeType, base64 }` or `{ path }`. */
  isFile?: true;
}

export type Bounds = Pick<NumberShape, 'minimum' | 'maximum'>;

/** Variables, or an input object. It takes no other key. */
export interface InputShape {
  kind: 'input';
  fields: Record<string, Field>;
  oneOf?: boolean;
  /** Of a cut: it has fields that are not shown. */
  isOpen?: boolean;
  description?: string | undefined;
}

/** An object of a result: all that `fragments` have, `fields`, and one of the `branches`. Other keys are kept. */
export interface ObjectShape {
  kind: 'object';
  fields: Record<string, Field>;
  fragments?: readonly Shape[];
  branches?: readonly Shape[];
  /** The key whose `__typename` picks the branch. */
  discriminator?: string;
}

/** A shape that others share, or that refers to itself. */
export interface NamedShape {
  kind: 'named';
  /** Its key in `$defs`. */
  name: string;
  resolve(): Shape;
}

export interface Field {
  shape: Shape;
  optional?: boolean;
  description?: string | undefined;
  /** Of a result: `@private` keeps it, and all within it, from the model. */
  isPrivate?: true;
  /** Of a result: `@mcpFile` says that its text, or each in its list, is a file in base64. */
  file?: { mimeType: string };
}

/** What a tool takes, and what it gives. */
export interface ToolShapes {
  variables: Shape;
  /** What a call takes: the variables, and any argument that picks fields. Absent if the tool has no operation. */
  args?: Shape;
  result: Shape;
}

/** What lies at a path of a result: an object's fields, a leaf's description, or why nothing does. */
export type Outline = { fields: string } | { value: string } | { problem: string };

export interface Problem {
  path: PropertyKey[];
  message: string;
}

export interface ReadArguments {
  /** They mean nothing if there are problems. */
  variables: Variables;
  problems: Problem[];
  /** @internal The paths of the files among them, if there are any. */
  files?: PropertyKey[][];
}
