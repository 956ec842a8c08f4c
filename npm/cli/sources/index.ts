// A project's schema and documents, read with no codegen host.
export { loadDocuments } from './documents.js';
export { needsHost, nothingFound } from './pointers.js';
export { type Introspect, loadSchema } from './schema.js';
