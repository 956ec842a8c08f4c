// Finds the outputs that would hand our directives to the app's own client. The host tells a plugin nothing of other
// outputs, so its command's config is read again, by the host's own loader.
import { existsSync, realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type DocumentFile, firstDirective, removeMcpDirectives } from './transform.js';

type OneOrMore<Item> = Item | Item[] | undefined;
/** A name, or an object whose key is the name. */
type Entry = string | Record<string, unknown>;

interface Output {
  preset?: string | { prepareDocuments?: unknown };
  plugins?: OneOrMore<Entry>;
  documents?: OneOrMore<Entry>;
  documentTransforms?: Entry[];
}

interface HostContext {
  getConfig(): { documents?: OneOrMore<Entry>; generates: Record<string, Output> };
  loadDocuments(pointers: Record<string, unknown>): Promise<DocumentFile[]>;
}

const HOST_COMMAND = /(?<=@graphql-codegen[\\/]cli[\\/].*)\bbin\.js$/;
const WRITES_DOCUMENTS = /document-node|apollo(?!-client-helpers)|urql|graphql-request|-query$|-sdk$/;

/** Fails for the client preset, whose documents are there to be sent. Another plugin's may not be, so it warns. */
export async function checkOtherOutputs(files: DocumentFile[]): Promise<void> {
  const command = hostCommand();
  if (!command || !files.some(firstDirective)) return;
  const host = await import(pathToFileURL(command.replace(HOST_COMMAND, 'index.js')).href);
  const context: HostContext = await host.createContext(host.parseArgv(process.argv));
  const { documents, generates } = context.getConfig();

  for (const [path, output] of Object.entries(generates)) {
    const isClient = isClientPreset(output);
    if (!isClient && !listOf(output.plugins).some((plugin) => WRITES_DOCUMENTS.test(nameOf(plugin)))) continue;
    if (output.documentTransforms?.some(isOurTransform)) continue;

    const pointers = [...listOf(documents), ...listOf(output.documents), `!${path}`];
    const marked = (await load(context, pointers)).find(firstDirective);
    if (!marked) continue;
    const message =
      `\`@${firstDirective(marked)}\` in ${relative(process.cwd(), marked.location ?? '')} would reach the API ` +
      `through the documents in ${path}\n  help: add \`documentTransforms: ['graphql-codegen-mcp']\` to that output`;
    if (isClient) throw new Error(`graphql-codegen-mcp: error: ${message}`);
    console.warn(`graphql-codegen-mcp: warning: ${message}`);
  }
}

/** Nothing when a program calls the host, since its config need not be in any file. */
function hostCommand(): string | undefined {
  const [, script] = process.argv;
  const path = script && existsSync(script) ? realpathSync(script) : '';
  return HOST_COMMAND.test(path) ? path : undefined;
}

/** An output whose documents do not load reports that itself. */
function load(context: HostContext, pointers: Entry[]): Promise<DocumentFile[]> {
  const entries = pointers.map((pointer) => (typeof pointer === 'string' ? { [pointer]: {} } : pointer));
  return context.loadDocuments(Object.assign({}, ...entries)).catch(() => []);
}

/** An imported preset has no name. One that prepares documents, as the client preset does, is there to write them. */
function isClientPreset({ preset }: Output): boolean {
  if (typeof preset === 'string') return /^(@graphql-codegen\/)?client(-preset)?$/.test(preset);
  return preset?.prepareDocuments !== undefined;
}

/** An imported one goes by its name, since the config's loader may have a copy of this module. */
function isOurTransform(entry: Entry): boolean {
  const transform = typeof entry === 'object' && entry.transform;
  if (typeof transform === 'function') return transform.name === removeMcpDirectives.name;
  return nameOf(entry).includes('graphql-codegen-mcp');
}

function nameOf(entry: Entry): string {
  return typeof entry === 'string' ? entry : (Object.keys(entry)[0] ?? '');
}

function listOf<Item>(given: OneOrMore<Item>): Item[] {
  return Array.isArray(given) ? given : given ? [given] : [];
}
