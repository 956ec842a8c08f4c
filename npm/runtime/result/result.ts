// How a call ended, whichever door it came through. Each door writes this out in one function.
import { type GraphQLErrorEntry, isOperationError, type OperationErrorKind, type Verdict } from '../errors/index.js';
import type { Operation } from '../operation/index.js';
import type { ResultData, Variables } from '../shape/index.js';

export type CallResult<Form = never> = Done | Failed | ([Form] extends [never] ? never : Question<Form>);

export interface Done {
  kind: 'done';
  /** Absent for a tool that gives only text. */
  data?: ResultData | undefined;
  /** The data before `fields` chose from it. Fitting a result judges a smaller page by it, and drops it. */
  unprojected?: ResultData | undefined;
  /** For a view: the data with its private fields and before `fields` chose from it, if that differs. */
  whole?: ResultData | undefined;
  /** For a view: the request that gave the data. */
  sent?: { operation: Operation; variables: Variables };
  /** What the model reads beside the data. */
  content?: readonly TextContent[] | undefined;
  /** They have a limit of their own, and the data refers to each. */
  files?: readonly FileContent[] | undefined;
  /** What the API reported beside the data under `partialData`, as a model may see it. */
  errors?: readonly GraphQLErrorEntry[] | undefined;
  /** What the model must know to read the data rightly. */
  notes?: readonly string[] | undefined;
  /** Only a write has one. */
  verdict?: Verdict | undefined;
  /** The result's `_meta`, which no model reads. */
  meta?: Record<string, unknown> | undefined;
  /** `shownData` as text. Fitting a result leaves it here, so that it is written only once. */
  json?: string | undefined;
}

export interface DoneWithData extends Done {
  data: ResultData;
}

export interface Failed {
  kind: 'failed';
  error: unknown;
  /** What the model is told. */
  text: string;
  verdict?: Verdict | undefined;
  meta?: Done['meta'];
}

/** The person must be asked first, and nothing has run. `form` is the question as its door puts it. */
export interface Question<Form> {
  kind: 'question';
  form: Form;
}

export type TextContent = { type: 'text'; text: string };

export type FileContent = { text?: never } & (
  | { type: 'image'; data: string; mimeType: string }
  | { type: 'resource'; resource: { uri: string; mimeType: string } & ({ blob: string } | { text: string }) }
);

export function done(output: ResultData | string): Done {
  return typeof output === 'string'
    ? { kind: 'done', content: [{ type: 'text', text: output.toWellFormed() }] }
    : { kind: 'done', data: output };
}

/**
 * Errors and notes are shown in the data, because some clients give a model nothing but `structuredContent`. Output
 * schemas are open, so clients accept the keys, and GraphQL reserves names that start with two underscores.
 */
export function shownData({ data, errors, notes }: Pick<Done, 'data' | 'errors' | 'notes'>): ResultData | undefined {
  const whole = data && errors?.length ? { ...data, __errors: errors } : data;
  return whole && notes?.length ? { __note: notes.join('\n'), ...whole } : whole;
}

/** The errors that came with data under `partialData: true`. It is empty when the data is whole. */
export function partialErrors(data: object): readonly GraphQLErrorEntry[] {
  return '__errors' in data && Array.isArray(data.__errors) ? data.__errors : [];
}

/** For spans and audit records. `error` is a failure that is not an `OperationError`, and `unknown` a name that is no tool's. */
export type Outcome = 'ok' | 'partial' | 'error' | 'unknown' | OperationErrorKind;

export function outcomeOf(result: Done | Failed): Outcome {
  if (result.kind === 'failed') return outcomeOfError(result.error);
  return result.errors?.length ? 'partial' : 'ok';
}

export function outcomeOfError(error: unknown): Outcome {
  return isOperationError(error) ? error.kind : 'error';
}
