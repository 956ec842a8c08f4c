// Each file as a resource. One template serves them all, since the SDK's server is made anew for each HTTP request.
import { type Resource, ResourceNotFoundError, ResourceTemplate } from '@modelcontextprotocol/server';
import { byteLength, decodeTextFile } from '../../support/index.js';
import type { Registry } from '../registry/index.js';
import type { Folder, FolderFile } from './folder.js';

const BASE = 'resource:///';

/** For text whose extension the registry lacks, or knows as something else: `.ts` is a video there. */
const TEXT_TYPES = new Map(
  Object.entries({
    gql: 'application/graphql',
    graphql: 'application/graphql',
    py: 'text/x-python',
    rs: 'text/x-rust',
    ts: 'text/typescript',
    yaml: 'application/yaml',
    yml: 'application/yaml',
  }),
);

interface FileResource {
  listing: Resource & { mimeType: string };
  content: string | Buffer;
}

export interface Resources {
  byPath: ReadonlyMap<string, FileResource>;
  /** The registry outlives a reload, so it asks for the `current` ones. */
  register(registry: Registry, current: () => Resources | undefined): void;
}

export async function readResources({ files }: Folder): Promise<Resources> {
  // It is an ES module alone, which our CommonJS build could not require on the oldest Node.
  const { default: mime } = await import('mime');
  const typeOf = (extension: string): string | null => mime.getType(extension);
  return { byPath: new Map(files.map((file) => [file.path, resourceOf(file, typeOf)])), register };
}

function resourceOf({ path, bytes }: FolderFile, typeOf: (extension: string) => string | null): FileResource {
  const extension = /(?<=\.)[^./]+$/.exec(path)?.[0].toLowerCase() ?? '';
  const known = typeOf(extension);
  // A PDF can be all ASCII, and its offsets count each CR.
  const text = known === 'application/pdf' ? undefined : decodeTextFile(bytes);
  const mimeType =
    text === undefined ? (known ?? 'application/octet-stream') : (TEXT_TYPES.get(extension) ?? known ?? 'text/plain');
  const uri = BASE + path.split('/').map(encodeURIComponent).join('/');
  const size = text === undefined ? bytes.length : byteLength(text);
  return { listing: { uri, name: path, mimeType, size }, content: text ?? bytes };
}

function register(registry: Registry, current: () => Resources | undefined): void {
  const list = (): { resources: Resource[] } => ({
    resources: Array.from(current()?.byPath.values() ?? [], ({ listing }) => listing),
  });
  const template = new ResourceTemplate(`${BASE}{+path}`, { list });
  registry.registerResource('resource-files', template, {}, ({ href: uri }) => {
    const found = current()?.byPath.get(pathOf(uri));
    if (!found) throw new ResourceNotFoundError(uri);
    const { listing, content } = found;
    const body = typeof content === 'string' ? { text: content } : { blob: content.toString('base64') };
    return { contents: [{ uri, mimeType: listing.mimeType, ...body }] };
  });
}

function pathOf(uri: string): string {
  const path = uri.slice(BASE.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
