// A project's schema and documents, read with no codegen host.
export { loadDocuments } from './documents.js';
export { generateOutput } from './output.js';
export { filesOf, needsHost } from './pointers.js';
export { type Introspect, loadSchema } from './schema.js';

/** The HTTP client loads only for a schema that is a URL. */
export const introspectAsHost: typeof import('./introspect.js').introspectAsHost = async (...given) =>
  (await import('./introspect.js')).introspectAsHost(...given);
