// Loads graphql-js and the engine, which a start from a manifest does without.
import { plugin } from '../../plugin/index.js';
import { type Introspect, introspectAsHost, loadDocuments, loadSchema, nothingFound } from '../sources/index.js';
import type { Sources } from './tools.js';

export async function generateManifest({ cwd, schema, documents, config }: Sources): Promise<string> {
  const introspect: Introspect = (url, options) => introspectAsHost(url, options, config);
  const files = await loadDocuments(documents, cwd, []);
  if (files.length === 0) throw nothingFound('documents', documents);
  return plugin(await loadSchema(schema, cwd, config.sort !== false, introspect), files, {
    ...config,
    emit: 'manifest',
  });
}
