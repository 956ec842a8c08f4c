// Finds the copy of graphql-js that built a schema, since no other will run it. Nothing here imports graphql where
// a bundler can see it, so a program that calls an endpoint neither loads nor bundles it.
import type * as graphql from 'graphql';
import { importUnbundled } from '../http/index.js';

/** A `GraphQLSchema` with its resolvers. */
export interface ExecutableSchema {
  getQueryType(): unknown;
  getTypeMap(): unknown;
}

/** What is used of the `graphql` module. */
export type GraphQLJs = Pick<
  typeof graphql,
  'GraphQLSchema' | 'defaultFieldResolver' | 'execute' | 'extendSchema' | 'parse' | 'validate'
>;

export type LoadGraphQL = () => GraphQLJs | Promise<GraphQLJs>;

/** graphql 16 is both CommonJS and ES modules, and Vite picks the one that Node does not. */
const COPIES = ['graphql', 'graphql/index.mjs', 'graphql/index.js'];

export async function findGraphQL(schema: ExecutableSchema, first: LoadGraphQL | undefined): Promise<GraphQLJs> {
  const installed = COPIES.map((name) => () => importUnbundled<GraphQLJs>(name));
  for (const load of first ? [first, ...installed] : installed) {
    const copy = await Promise.resolve()
      .then(load)
      .catch(() => undefined);
    if (copy && schema instanceof copy.GraphQLSchema) return copy;
  }
  throw new Error(
    "the copy of graphql that built it was not found, as in a bundle. Write `import * as graphql from 'graphql'`, " +
      'and give `graphql` beside `schema`.',
  );
}
