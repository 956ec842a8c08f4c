// What runs a `schema`, imported where a bundler can see it, and only when the first operation runs.
export { execute, GraphQLSchema, parse, validate } from 'graphql';
