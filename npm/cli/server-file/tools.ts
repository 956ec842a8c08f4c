import type { Manifest } from '../../manifest/index.js';
import { readTools } from '../../manifest/read/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import type { HeaderValues } from '../../runtime/transport/index.js';
import { isObject, OptionsError, parseJson } from '../../support/index.js';
import { readText } from '../files.js';
import type { Origin } from './origin.js';

export interface ApiAddress {
  endpoint: URL;
  headers: HeaderValues;
}

/** The paths of an `OptionsError` start at the origin's keys. */
export async function loadTools({ sources, manifest }: Origin, api: ApiAddress): Promise<ToolDefinition[]> {
  if (sources) return toolsOf(await (await import('./generate.js')).generateManifest(sources, api));
  try {
    return await toolsOf(await readText(manifest));
  } catch (error) {
    throw new OptionsError([{ path: ['manifest'], text: (error as Error).message }]);
  }
}

async function toolsOf(text: string): Promise<ToolDefinition[]> {
  // The parser's error would quote the text, and the wrong file may hold a secret.
  const json = parseJson(text);
  if (!isObject(json) || json.format !== 'graphql-codegen-mcp-manifest')
    throw new Error('`manifest` must be a JSON file as `emit: manifest` wrote it.');
  // RE2JS takes 10 ms to load. A field that is named `pattern` holds an object.
  const hasPatterns = /"(pattern|hasPatterns)"\s*:\s*[^\s{]/.test(text);
  return readTools(json as unknown as Manifest, hasPatterns ? await import('../../patterns/index.js') : {});
}
