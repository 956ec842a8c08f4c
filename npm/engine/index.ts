// This folder alone loads the engine. crate/src/wasm is the other side.
import type { GraphQLSchema } from 'graphql';
import { type Engine, instantiate } from '#wasm';
import { type DocumentSource, type Place, writeDocuments } from './documents.js';
import { configJson, type Generated, type Host, hostAnswers, readReply } from './run.js';
import { type IsDescribed, schemaAnswers } from './schema.js';
import { Wire } from './wire.js';

export { type Diagnostic, GenerationError, type Host } from './run.js';
export type { DocumentSource, Place };

export interface Project {
  schema: GraphQLSchema;
  documents: DocumentSource[];
  config: object;
  host: Host;
}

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
  const answers = { ...schemaAnswers(wire, schema, isDescribed), ...hostAnswers(host) };
  return readReply(enter(configJson(config), answers, wire));
}

export { executableDirectives, isExecutableLocation } from './schema.js';
