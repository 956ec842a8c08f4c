// What runs a `schema`, imported where a bundler can see it, and only when the first operation runs.
export { defaultFieldResolver, execute, extendSchema, GraphQLSchema, parse, validate } from 'graphql';
