// What crosses in a run besides the schema and the documents. It loads no graphql-js.
import type { Engine } from '#wasm';
import { messageOf } from '../runtime/errors/index.js';
import type { JsonSchema } from '../runtime/shape/index.js';

export type Diagnostic = Engine.Diagnostic & Pick<Engine.Reported, 'text'>;

/** What the engine may ask besides the schema. A function that throws gives the reason to show the user. */
export interface Host {
  zodToJsonSchema(expression: string): unknown;
  checkJsonSchema(jsonSchema: JsonSchema, hasPatterns: boolean): void;
  /** `scalar` is a Zod expression or a JSON Schema. Only a host whose tools have examples is asked. */
  checkScalarValue?(scalar: string | JsonSchema, hasPatterns: boolean, value: unknown): void;
  /** Only a host whose variables have rules is asked. */
  matchPattern?(pattern: string, text: string): boolean;
  convertName(name: string): string;
  siblingPlugins(): string[];
  /** A line of a `Place`'s file, for a diagnostic to show. */
  sourceLine?(file: string, line: number): string | undefined;
}

export class GenerationError extends Error {
  override readonly name = 'GenerationError';
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ text }) => text).join('\n'));
    this.diagnostics = diagnostics;
  }
}

export interface Generated {
  content: string;
  diagnostics: Diagnostic[];
  /** The same in a screenful, to print. */
  summary: string;
}

/** Throws a `GenerationError` with every error. Otherwise the diagnostics are warnings and notices. */
export function readReply({ content, diagnostics: reported, summary }: Engine.Reply): Generated {
  const diagnostics = reported.map(({ diagnostic, text }) => ({ ...diagnostic, text }));
  if (content === undefined) throw new GenerationError(diagnostics.filter(({ severity }) => severity === 'error'));
  return { content, diagnostics, summary };
}

export function hostAnswers(host: Host): object {
  return {
    zodToJsonSchema: (expression: string) => attempt(() => host.zodToJsonSchema(expression)),
    checkJsonSchema: (json: string, hasPatterns: boolean) =>
      attempt(() => host.checkJsonSchema(JSON.parse(json), hasPatterns)),
    checkScalarValue: (scalar: string, hasPatterns: boolean, value: string) =>
      attempt(() => host.checkScalarValue?.(JSON.parse(scalar), hasPatterns, JSON.parse(value))),
    matchPattern: (pattern: string, text: string) => attempt(() => host.matchPattern?.(pattern, text)),
    convertName: (name: string) => attempt(() => host.convertName(name)),
    siblingPlugins: host.siblingPlugins,
    sourceLine: (file: string, line: number, column: number) => around(host.sourceLine?.(file, line), column - 1),
  };
}

export function configJson(config: object): string {
  return JSON.stringify(config, (_, value) => {
    if (typeof value === 'function') return '[function]';
    return typeof value === 'string' ? value.toWellFormed() : value;
  });
}

/** More than a diagnostic shows on either side. One line may hold a whole document, and many mistakes. */
const CONTEXT_LENGTH = 256;

function around(line: string | undefined, index: number): [before: string, after: string] | [] {
  if (line === undefined || index >= line.length) return [];
  return [line.slice(Math.max(0, index - CONTEXT_LENGTH), index), line.slice(index, index + CONTEXT_LENGTH)];
}

/** JSON, in the form in which serde reads a `Result`. */
function attempt(answer: () => unknown): string {
  try {
    return JSON.stringify({ Ok: answer() ?? null });
  } catch (error) {
    return JSON.stringify({ Err: messageOf(error) });
  }
}
