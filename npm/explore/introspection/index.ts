export { schemaFromIntrospection } from './build-schema.js';
export { USE_A_FILE } from './failures.js';
export { type IntrospectOptions, introspect, introspectOptions, parseUrl } from './introspect.js';
export type { Feature } from './query.js';
export { INTROSPECTION_LIMITS, readSchema } from './read-schema.js';
