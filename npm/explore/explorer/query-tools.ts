// `validate_query` and `execute_graphql`.
import { type GraphQLSchema, parse } from 'graphql';
import * as z from 'zod/v4';
import { GenerationError } from '../../engine/index.js';
import { hasRequiredScopes, type Watched, watch } from '../../engine/watch.js';
import { type CallableTool, localTool, operationAction, zodTool } from '../../runtime/call/index.js';
import { invalidArguments } from '../../runtime/errors/index.js';
import type { Operation } from '../../runtime/operation/index.js';
import { MAX_ALIASES, MAX_DEPTH } from './bounds.js';
import { checkRequest } from './check.js';
import { type ChosenOperation, printOperation } from './document.js';
import type { Recorder } from './record.js';

const EXECUTE = 'execute_graphql';

function requestInput() {
  return {
    query: z.string().describe('A GraphQL document'),
    variables: z.looseObject({}).meta({ additionalProperties: true }).optional().describe("The operation's variables"),
    operationName: z.string().optional().describe('Which operation, if the document has several'),
  };
}

export function validateTool(schema: GraphQLSchema): CallableTool {
  const spec = {
    name: 'validate_query',
    title: 'Validate a query',
    description: `Checks a GraphQL operation as ${EXECUTE} would, and its variables if given, but sends nothing.`,
    input: requestInput,
  };
  return localTool(spec, (request) => {
    const checked = checkRequest(schema, request);
    return 'errors' in checked
      ? { valid: false, ...checked }
      : { valid: true, type: checked.chosen.operation.operation };
  });
}

export function executeTool(schema: GraphQLSchema, record: Recorder | undefined): CallableTool {
  const spec = {
    name: EXECUTE,
    title: 'Run a GraphQL operation',
    description:
      'Runs a GraphQL query, or a mutation if this server allows it. Find fields with search_schema and ' +
      'describe_type first. Name the operation for what it does, pass values as variables, and select only what ' +
      `you need: at most ${MAX_DEPTH} levels and ${MAX_ALIASES} aliases.`,
    input: requestInput,
  };
  const unchecked = { kind: 'object', fields: {} } as const;
  const hasScopes = hasRequiredScopes(schema);

  function operationOf(chosen: ChosenOperation): Operation {
    const written = printOperation(chosen, EXECUTE);
    const needsEngine = chosen.operation.operation === 'mutation' || hasScopes;
    const { text, rules = {}, scopes = [] } = needsEngine ? watchOperation(schema, written) : { text: written };
    return {
      type: chosen.operation.operation,
      // Never the model's name: `mutations` goes by the one, and an API's rules and our metrics may go by the other.
      toolName: EXECUTE,
      name: EXECUTE,
      text,
      rules,
      variables: unchecked,
      result: unchecked,
      scopes,
      bindings: [],
      // The model wrote the query, so a result that is too large is its own to narrow.
      pages: [{ sizes: [['the paging arguments or fewer fields in your query']] }],
    };
  }

  return zodTool(spec, 'any', ({ variables = {}, ...request }) => {
    const checked = checkRequest(schema, { ...request, variables });
    if ('errors' in checked) {
      const problems = checked.errors.map((message) => ({ path: [], message }));
      throw invalidArguments(EXECUTE, problems);
    }
    const { chosen } = checked;
    const operation = operationOf(chosen);
    return {
      ...operationAction(operation, variables),
      // The person reads the one operation that would run, not the document that it came in.
      args: { query: operation.text, variables },
      onResult: ({ errors }) => (errors?.length ? undefined : record?.(chosen)),
    };
  });
}

function watchOperation(schema: GraphQLSchema, text: string): Watched {
  try {
    return watch(schema, parse(text));
  } catch (error) {
    if (!(error instanceof GenerationError)) throw error;
    throw invalidArguments(
      EXECUTE,
      error.diagnostics.map(({ message, help }) => ({ path: [], message: `${message}; ${help}` })),
    );
  }
}
