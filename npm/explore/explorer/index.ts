import { type GraphQLSchema, isSchema } from 'graphql';
import type * as z from 'zod/v4';
import type { CallableTool } from '../../runtime/call/index.js';
import { nonEmptyText, optionsObject, parseOptions } from '../../support/index.js';
import { describeTool } from './describe.js';
import { executeTool, validateTool } from './query-tools.js';
import { createRecorder } from './record.js';
import { indexSchema } from './schema-index.js';
import { searchTool } from './search.js';
import { shownSchema } from './shown-schema.js';

function explorerOptions() {
  return optionsObject({
    /** A folder in which to save each distinct operation that succeeds. It is created if need be. */
    record: nonEmptyText().optional(),
  });
}

export interface ExplorerOptions extends z.input<ReturnType<typeof explorerOptions>> {}

/** One of the tools that `explorerTools` gives. */
export interface ExplorerTool extends CallableTool {}

/** `search_schema`, `describe_type`, `validate_query` and `execute_graphql`. */
export function explorerTools(given: GraphQLSchema, options: ExplorerOptions = {}): ExplorerTool[] {
  const { record } = parseOptions('explorerTools', explorerOptions(), options);
  if (!isSchema(given)) {
    throw new TypeError('explorerTools takes a GraphQLSchema, such as `await introspect(url)` or `buildSchema(sdl)`.');
  }
  const schema = shownSchema(given);
  const find = indexSchema(schema);
  const recorder = record === undefined ? undefined : createRecorder(record);
  return [searchTool(schema, find), describeTool(schema, find), validateTool(schema), executeTool(schema, recorder)];
}
