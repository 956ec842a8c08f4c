// Finds the outputs that would hand our directives to the app's own client. The host tells a plugin nothing of other
// outputs, so its command's config is read again, by the host's own loader.
import { existsSync, realpathSync } from 'node:fs';
import { relative } from 'node:path';
import type { GraphQLSchema } from 'graphql';
import {
  byName,
  type DocumentFile,
  type Entries,
  isThisPackage,
  loadCli,
  type Output,
  outputsOf,
} from '../codegen/index.js';
import { executableDirectives } from '../engine/index.js';
import { directivesOf, ourDirectives, removeMcpDirectives } from './transform.js';

const IN_HOST = /@graphql-codegen[\\/]cli[\\/]/;
const WRITES_DOCUMENTS = /document-node|apollo(?!-client-helpers)|urql|graphql-request|-query$|-sdk$/;

/** Fails for the client preset, whose documents are there to be sent. Another plugin's may not be, so it warns. */
export async function checkOtherOutputs(schema: GraphQLSchema, files: DocumentFile[]): Promise<void> {
  const ours = ourDirectives(executableDirectives(schema));
  const isMarked = (file: DocumentFile): boolean => directivesOf(file, ours).length > 0;
  const [, script = ''] = process.argv;
  const command = existsSync(script) ? realpathSync(script) : '';
  // When a program calls the host, its config need not be in any file.
  if (!IN_HOST.test(command) || !files.some(isMarked)) return;
  const context = await (await loadCli(command)).createContext();
  const config = context.getConfig();

  for (const [path, output] of outputsOf(config)) {
    const isClient = isClientPreset(output);
    if (!isClient && !Object.keys(byName(output.plugins)).some((plugin) => WRITES_DOCUMENTS.test(plugin))) continue;
    if (output.documentTransforms?.some(isOurTransform)) continue;

    // An output whose documents do not load reports that itself.
    const theirs = await context
      .loadDocuments(byName([config.documents, output.documents, `!${path}`]))
      .catch(() => []);
    const marked = theirs.find(isMarked);
    if (!marked) continue;
    const message =
      `\`@${directivesOf(marked, ours)[0]}\` in ${relative(process.cwd(), marked.location ?? '')} would reach the API ` +
      `through the documents in ${path}\n  help: add \`documentTransforms: ['graphql-codegen-mcp']\` to that output`;
    if (isClient) throw new Error(`graphql-codegen-mcp: error: ${message}`);
    console.warn(`graphql-codegen-mcp: warning: ${message}`);
  }
}

/** An imported preset has no name. One that prepares documents, as the client preset does, is there to write them. */
function isClientPreset({ preset }: Output): boolean {
  if (typeof preset === 'string') return /^(@graphql-codegen\/)?client(-preset)?$/.test(preset);
  return preset?.prepareDocuments !== undefined;
}

/** An imported one goes by its name, since the config's loader may have a copy of this module. */
function isOurTransform(entry: Entries): boolean {
  const { transform } = byName(entry);
  if (typeof transform === 'function') return transform.name === removeMcpDirectives.name;
  return Object.keys(byName(entry)).some(isThisPackage);
}
