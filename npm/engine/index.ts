// This folder alone loads the engine. crate/src/wasm is the other side.
import type { GraphQLSchema } from 'graphql';
import { type Engine, instantiate } from '#wasm';
import { messageOf } from '../runtime/errors/index.js';
import type { JsonSchema } from '../runtime/shape/index.js';
import { type DocumentSource, type Place, writeDocuments } from './documents.js';
import { type IsDescribed, schemaAnswers } from './schema.js';
import { Wire } from './wire.js';

export type { DocumentSource, Place };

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

export interface Project {
  schema: GraphQLSchema;
  documents: DocumentSource[];
  config: object;
  host: Host;
}

export class GenerationError extends Error {
  override readonly name = 'GenerationError';
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ text }) => text).join('\n'));
    this.diagnostics = diagnostics;
  }
}

interface Generated {
  content: string;
  diagnostics: Diagnostic[];
  /** The same in a screenful, to print. */
  summary: string;
}

/** Throws a `GenerationError` with every error. Otherwise the diagnostics are warnings and notices. */
export function generate({ documents, ...project }: Project): Generated {
  return run(project, (config, answers, wire) => {
    writeDocuments(wire, documents);
    return instantiate().generate(wire.take(), config, answers);
  });
}

export function run(
  { schema, config, host }: Omit<Project, 'documents'>,
  enter: (config: string, answers: object, wire: Wire) => Engine.Reply,
  isDescribed?: IsDescribed,
): Generated {
  const wire = new Wire();
  const answers = {
    ...schemaAnswers(wire, schema, isDescribed),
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
  const configJson = JSON.stringify(config, (_, value) => {
    if (typeof value === 'function') return '[function]';
    return typeof value === 'string' ? value.toWellFormed() : value;
  });

  const reply = enter(configJson, answers, wire);
  const diagnostics = reply.diagnostics.map(({ diagnostic, text }) => ({ ...diagnostic, text }));
  if (reply.content === undefined)
    throw new GenerationError(diagnostics.filter(({ severity }) => severity === 'error'));
  return { content: reply.content, diagnostics, summary: reply.summary };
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
