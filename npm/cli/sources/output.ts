// One output of the plugin, from a project's files.
import { relative } from 'node:path';
import { GRAPHQL_FILE, isUrl, type Options } from '../../codegen/index.js';
import type { McpPluginConfig } from '../../engine/config.js';
import { outputFromText, type TextFile } from '../../engine/text.js';
import { readText } from '../files.js';
import { filesOf, IMPORT, nothingFound } from './pointers.js';
import type { Introspect } from './schema.js';

export interface Sources {
  /** Where the patterns start. */
  cwd: string;
  schema: Options;
  documents: Options;
  externalDocuments?: Options;
  /** Absolute paths that are written, and so are never documents. */
  outputs?: string[];
  /** These two are codegen's options. */
  sort: boolean;
  ignoreNoDocuments?: boolean;
  introspect: Introspect;
}

export async function generateOutput(sources: Sources, config: McpPluginConfig): Promise<string> {
  const documents = await readDocuments(sources, 'documents');
  const own = new Set(documents.map(({ name }) => name));
  const externalDocuments = (await readDocuments(sources, 'externalDocuments')).filter(({ name }) => !own.has(name));
  const schema = await readSdl(sources);
  const content = schema && outputFromText({ schema, isSorted: sources.sort, documents, externalDocuments }, config);
  return content || (await import('./graphql-js.js')).throughGraphQLJs(sources, documents, externalDocuments, config);
}

async function readDocuments(sources: Sources, key: 'documents' | 'externalDocuments'): Promise<TextFile[]> {
  const pointers = sources[key] ?? {};
  if (Object.keys(pointers).length === 0) return [];
  const files: TextFile[] = [];
  for (const path of await filesOf(pointers, sources.cwd, sources.outputs))
    if (GRAPHQL_FILE.test(path)) files.push({ name: relative('.', path), text: await readText(path) });
  if (files.length === 0 && !sources.ignoreNoDocuments) throw nothingFound(key, pointers);
  return files;
}

/** Nothing unless the whole schema is in files of SDL. */
async function readSdl({ schema, cwd }: Sources): Promise<string | undefined> {
  if (Object.keys(schema).some(isUrl)) return undefined;
  const texts: string[] = [];
  for (const path of await filesOf(schema, cwd)) {
    if (!GRAPHQL_FILE.test(path)) return undefined;
    texts.push(await readText(path));
  }
  return texts.some((text) => IMPORT.test(text)) ? undefined : texts.join('\n');
}
