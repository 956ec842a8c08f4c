// The way for what the engine does not read itself: the plugin's own, on the objects that the host would give it.
import type { McpPluginConfig } from '../../engine/config.js';
import type { TextFile } from '../../engine/text.js';
import { plugin } from '../../plugin/index.js';
import type { Sources } from './output.js';
import { parseFile } from './parse.js';
import { loadSchema } from './schema.js';

export async function throughGraphQLJs(
  { schema, cwd, sort, introspect }: Sources,
  documents: TextFile[],
  externalDocuments: TextFile[],
  config: McpPluginConfig,
): Promise<string> {
  const parsed = (files: TextFile[], type: string) =>
    files.map(({ name, text }) => ({ location: name, document: parseFile(name, text), type }));
  const files = [...parsed(documents, 'standard'), ...parsed(externalDocuments, 'external')];
  return plugin(await loadSchema(schema, cwd, sort, introspect), files, config);
}
