import { type GraphQLSchema, isSchema } from 'graphql';
import type { ExplorerTool } from '../../runtime/call/index.js';
import { checkKeys, type OptionKeys } from '../../runtime/support/index.js';
import { describeTool } from './describe.js';
import { executeTool, validateTool } from './query-tools.js';
import { createRecorder } from './record.js';
import { indexSchema } from './schema-index.js';
import { searchTool } from './search.js';
import { shownSchema } from './shown-schema.js';

export interface ExplorerOptions {
  /** A folder in which to save each distinct operation that succeeds. It is created if need be. */
  record?: string | undefined;
}

const EXPLORER_KEYS: OptionKeys<ExplorerOptions> = { record: true };

/** `search_schema`, `describe_type`, `validate_query` and `execute_graphql`. */
export function explorerTools(given: GraphQLSchema, options: ExplorerOptions = {}): ExplorerTool[] {
  checkKeys('explorerTools', options, EXPLORER_KEYS);
  const { record } = options;
  if (!isSchema(given)) {
    throw new TypeError('explorerTools takes a GraphQLSchema, such as `await introspect(url)` or `buildSchema(sdl)`.');
  }
  const schema = shownSchema(given);
  const index = indexSchema(schema);
  const recorder = record === undefined ? undefined : createRecorder(record);
  return [searchTool(index), describeTool(schema, index), validateTool(schema), executeTool(schema, recorder)];
}
