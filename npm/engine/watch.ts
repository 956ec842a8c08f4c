// The rules and the scopes of an operation that was not there at generation.
import type { DocumentNode, GraphQLSchema } from 'graphql';
import { instantiate } from '#wasm';
import type { VerdictRules } from '../runtime/operation/index.js';
import type { ScopeChoice } from '../support/index.js';
import { writeDocuments } from './documents.js';
import { run } from './index.js';
import { runTimeHost } from './root-fields.js';

export { hasRequiredScopes } from './scopes.js';

export interface Watched {
  /** The text to send. */
  text: string;
  rules?: VerdictRules;
  scopes?: ScopeChoice[];
}

/** `document` has one named operation. It throws a `GenerationError` for one that the engine cannot take. */
export function watch(schema: GraphQLSchema, document: DocumentNode): Watched {
  const project = { schema, config: {}, host: runTimeHost };
  const { content } = run(
    project,
    (config, answers, wire) => {
      writeDocuments(wire, [{ document, place: () => ({ file: 'query', locate: () => [1, 1] }) }]);
      return instantiate().watch(wire.take(), config, answers);
    },
    () => false,
  );
  return JSON.parse(content);
}
