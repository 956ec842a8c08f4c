// What a GraphQL server does with a request, up to its result.
import type { ExecutionResult, GraphQLObjectType, GraphQLResolveInfo, GraphQLSchema } from 'graphql';
import { log, memoized } from '../../support/index.js';
import { messageOf } from '../errors/index.js';
import type { Operation } from '../operation/index.js';
import type { Variables } from '../shape/index.js';
import { type ExecutableSchema, findGraphQL, type GraphQLJs, type LoadGraphQL } from './graphql-js.js';
import { watch } from './mask.js';

export type Run = (variables: Variables, context: unknown, signal: AbortSignal) => Promise<ExecutionResult>;

/** Parses and validates an operation, once. It throws for a schema that is not valid. */
export type Executor = (operation: Operation) => Run;

/** Where `info` is among the arguments of a field's resolver, and of a type's. */
const INFO_AT = { field: 3, type: 2 };

export async function createExecutor(given: ExecutableSchema, load: LoadGraphQL | undefined): Promise<Executor> {
  const graphql = await findGraphQL(given, load);
  const schema = watchedCopy(given as GraphQLSchema, graphql);
  const fieldResolver = watched(graphql.defaultFieldResolver, given as GraphQLSchema, INFO_AT.field);

  return memoized(({ text, name }: Operation): Run => {
    const document = graphql.parse(text);
    const errors = graphql.validate(schema, document);
    if (errors.length > 0) return async () => ({ errors });
    return async (variableValues, contextValue, abortSignal) => {
      // graphql 17 stops at `abortSignal`, and 16 has none.
      const request = { schema, document, operationName: name, variableValues, contextValue, abortSignal };
      return graphql.execute({ ...request, fieldResolver });
    };
  });
}

/** Whether operations could run on it. It calls no resolver, and logs a fault. */
export async function canRun(given: ExecutableSchema, load: LoadGraphQL | undefined): Promise<boolean> {
  try {
    const graphql = await findGraphQL(given, load);
    // It throws for a schema that is not valid.
    graphql.validate(given as GraphQLSchema, graphql.parse('{__typename}'));
    return true;
  } catch (error) {
    log(`\`schema\` cannot be run: ${messageOf(error)}`);
    return false;
  }
}

/** The user's own schema is left as it is. */
function watchedCopy(schema: GraphQLSchema, graphql: GraphQLJs): GraphQLSchema {
  // Any extension copies the types that have resolvers, but for those of introspection.
  const copy = graphql
    .extendSchema(schema, graphql.parse('directive @_mcp on QUERY'), { assumeValid: true })
    .toConfig();
  for (const type of copy.types.filter(({ name }) => !name.startsWith('__'))) {
    for (const field of 'getFields' in type ? Object.values(type.getFields()) : [])
      if (field.resolve) field.resolve = watched(field.resolve, schema, INFO_AT.field);
    // A builder may guard a type in these.
    if ('isTypeOf' in type && type.isTypeOf) type.isTypeOf = watched(type.isTypeOf, schema, INFO_AT.type);
    if ('resolveType' in type && type.resolveType) type.resolveType = watched(type.resolveType, schema, INFO_AT.type);
  }
  // The `execute` of graphql 17 refuses a schema that so much as declares `@defer` or `@stream`.
  const directives = copy.directives.filter(({ name }) => !['defer', 'stream', '_mcp'].includes(name));
  const { assumeValid, extensions } = schema.toConfig();
  return new graphql.GraphQLSchema({ ...copy, directives, assumeValid, extensions });
}

/** Its `info` is of the user's schema and not of the copy, since a builder may know its types by identity. */
function watched<Call extends unknown[], Result>(
  resolve: (...call: Call) => Result,
  schema: GraphQLSchema,
  infoAt: number,
): typeof resolve {
  return (...call) => {
    const info = call[infoAt] as GraphQLResolveInfo;
    const parentType = schema.getType(info.parentType.name) as GraphQLObjectType;
    call[infoAt] = { ...info, schema, parentType, returnType: parentType.getFields()[info.fieldName]?.type };
    return watch(() => resolve(...call));
  };
}
