export { canRun } from './executor.js';
export type { ExecutableSchema, GraphQLJs, LoadGraphQL } from './graphql-js.js';
export { type ContextFunction, createInProcessSender } from './send.js';
