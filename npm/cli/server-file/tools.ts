import type { Options } from '../../codegen/index.js';
import { toolsFromManifest } from '../../manifest/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import { parseJson, readText } from '../files.js';

/** As `loadSchema` and `loadDocuments` take them. */
export interface Sources {
  /** The absolute folder of the server's file, from which the patterns start. */
  cwd: string;
  schema: Options;
  documents: Options;
  config: Options;
}

/** Where one API's tools come from. A manifest's path is absolute. */
export type Origin = { sources: Sources; manifest?: undefined } | { manifest: string; sources?: undefined };

export async function loadTools({ sources, manifest }: Origin): Promise<ToolDefinition[]> {
  const text = sources ? await (await import('./generate.js')).generateManifest(sources) : await readText(manifest);
  return toolsFromManifest(parseJson(text, manifest ?? 'The manifest'));
}
