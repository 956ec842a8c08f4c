// An operation as the runtime calls it. Only the keys that the manual shows are promised to users.
import type { ScopeChoice } from '../../support/index.js';
import type { ResultData, Shape } from '../shape/index.js';

export type JsonValue = Json | null;

/** Any JSON but null. */
export type Json = string | number | boolean | JsonValue[] | { [key: string]: JsonValue };

export type OperationType = 'query' | 'mutation' | 'subscription';

/** What the policy goes by, and what the runtime needs to call an operation. */
export interface Operation {
  readonly type: OperationType;
  /** The name in the GraphQL document. */
  readonly name: string;
  /** The name that policies such as `mutations` go by, also when the operation is not listed as a tool. */
  readonly toolName: string;
  /** The text to send, with the fragments that it reaches. */
  readonly text: string;
  /** The parts of the text that a call may leave out, in order, and an outer one first. */
  readonly omissions?: readonly Omission[] | undefined;
  /** It has no bound variable, and refuses one as an unknown key. */
  readonly variables: Shape;
  /** Of a mutation: the defaults that its text gives those variables. */
  readonly defaults?: Readonly<Record<string, JsonValue>> | undefined;
  readonly result: Shape;
  /** OAuth scopes, all of which a caller needs. An entry with `anyOf` is met by any one of its scopes. */
  readonly scopes: readonly ScopeChoice[];
  readonly rules: VerdictRules;
  readonly bindings: readonly Binding[];
  readonly pages: readonly Page[];
}

/** A part of an operation's text, which is not sent if all of these variables are absent. */
export type Omission = readonly [start: number, end: number, ...variables: string[]];

export type Path = readonly string[];

/** Response keys. Only an object of the type that a step is `on` passes it. */
export type Steps = readonly (string | { readonly on: string })[];

/** A field that gives a page of records. `at`, `markers` and `keeps` are paths in the result, the others in the variables. */
export interface Page {
  /** Absent where only the caller may change the size, as inside a list. */
  readonly at?: Path;
  /** Each may set its size. */
  readonly sizes?: readonly Path[];
  /** The sizes, and the objects around them, that have a default. */
  readonly defaulted?: readonly Path[];
  /**
   * How many records a call gets that sets no size. With `defaulted`, that is the forward size's default, which gives
   * way to `last` when a call goes backward. Without, the runtime sets it.
   */
  readonly size?: number;
  /** The size that counts from the end, and its cursor. */
  readonly last?: Path;
  readonly before?: Path;
  readonly cursors?: readonly Path[];
  readonly offsets?: readonly Path[];
  /** Where the result gives the next page's offset, which need not be a count of records. */
  readonly nextOffset?: Path;
  readonly number?: Path;
  /** What tells of paging, such as `pageInfo`, and so changes with the size. */
  readonly markers?: readonly Path[];
  /** What else a caller needs to page on. */
  readonly keeps?: readonly Path[];
}

/** How a result tells what the API did. Each path may pass lists and nulls. */
export interface VerdictRules {
  /** A match is a refusal. A place that has no match is the API's own word that all went well. */
  readonly refusals?: readonly Rule[];
  /** The team's rules: a write is applied if each matches, and refused otherwise. */
  readonly appliedWhen?: readonly Rule[];
  /** A match leaves a write unconfirmed. */
  readonly doubts?: readonly Rule[];
  /** The leaves and records that can show that a write was applied. One with none here has only its own value. */
  readonly evidence?: readonly Steps[];
  /** What shows, beside a refusal, that some items were done. */
  readonly items?: readonly Steps[];
  /** The team has said that whatever is not refused is applied. */
  readonly isSettled?: boolean;
  /** The objects in which the engine selects more than the operation does. */
  readonly amended?: readonly Steps[];
  /** The objects whose fields are writes, as those of the root are. */
  readonly namespaces?: readonly Path[];
}

/** It matches its `values`; with only `passing`, any other member; and with neither, whatever is not empty. */
export interface Rule {
  readonly at: Steps;
  /** Values, or the names of members. */
  readonly values?: readonly (string | number | boolean)[];
  /** The other members or enum values. One that is in neither list is newer than the schema. */
  readonly passing?: readonly string[];
  /** An error that has one of these values at this key is a mere warning. */
  readonly unless?: { readonly key: string; readonly values: readonly string[] };
  /** The keys that may say what went wrong: of the error, or of the object that has the value. */
  readonly messages?: readonly string[];
}

/** A variable that the caller's token, the request or the config fills in. */
export interface Binding {
  readonly variable: string;
  /** A claim is a name, or a path with dots such as `realm_access.roles`. */
  readonly from: { readonly claim: string } | { readonly header: string } | { readonly value: JsonValue };
  /** The variable's own type. */
  readonly shape: Shape;
}

/** A file that goes to the API beside the variables. */
export interface Upload {
  /** Its place in them. */
  readonly path: readonly PropertyKey[];
  readonly name: string;
  readonly mimeType: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** An operation typed with its result and variables, as `@graphql-typed-document-node/core` types one. */
export interface TypedDocument<TResult = ResultData, TVariables = never> {
  readonly operation: Operation;
  /** Never set. It only carries the types. */
  __apiType?: (variables: TVariables) => TResult;
  toString(): string;
}
