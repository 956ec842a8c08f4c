// What a GraphQL server does with a request, up to its result.
import type { ExecutionResult, GraphQLSchema } from 'graphql';
import { memoized } from '../../support/index.js';
import type { Operation } from '../operation/index.js';
import type { Variables } from '../shape/index.js';
import { type ExecutableSchema, findGraphQL, type GraphQLJs, type LoadGraphQL } from './graphql-js.js';

export type Run = (variables: Variables, context: unknown, signal: AbortSignal) => Promise<ExecutionResult>;

/** Parses and validates an operation, once. It throws for a schema that is not valid. */
export type Executor = (operation: Operation) => Run;

export async function createExecutor(given: ExecutableSchema, load: LoadGraphQL | undefined): Promise<Executor> {
  const graphql = await findGraphQL(given, load);
  const schema = withoutIncrementalDelivery(given as GraphQLSchema, graphql);

  return memoized(({ text, name }: Operation): Run => {
    const document = graphql.parse(text);
    const errors = graphql.validate(schema, document);
    if (errors.length > 0) return async () => ({ errors });
    return async (variableValues, contextValue, abortSignal) => {
      // graphql 17 stops at `abortSignal`, and 16 has none.
      const request = { schema, document, operationName: name, variableValues, contextValue, abortSignal };
      return graphql.execute(request);
    };
  });
}

/** The `execute` of graphql 17 refuses a schema that so much as declares these. */
function withoutIncrementalDelivery(schema: GraphQLSchema, graphql: GraphQLJs): GraphQLSchema {
  const directives = schema.getDirectives().filter(({ name }) => name !== 'defer' && name !== 'stream');
  if (directives.length === schema.getDirectives().length) return schema;
  return new graphql.GraphQLSchema({ ...schema.toConfig(), directives });
}
