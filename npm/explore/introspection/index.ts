export { schemaFromIntrospection } from './build-schema.js';
export { type IntrospectOptions, introspect, introspectOptions, parseUrl } from './introspect.js';
export { INTROSPECTION_LIMITS, readSchema } from './read-schema.js';
