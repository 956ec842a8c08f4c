import { toolsFromManifest } from '../../manifest/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import type { HeaderValues } from '../../runtime/transport/index.js';
import { isObject, OptionsError } from '../../support/index.js';
import { readText } from '../files.js';
import type { Origin } from './origin.js';

export interface ApiAddress {
  endpoint: URL;
  headers: HeaderValues;
}

/** The paths of an `OptionsError` start at the origin's keys. */
export async function loadTools({ sources, manifest }: Origin, api: ApiAddress): Promise<ToolDefinition[]> {
  if (sources)
    return toolsFromManifest(JSON.parse(await (await import('./generate.js')).generateManifest(sources, api)));
  try {
    return toolsFromManifest(parseManifest(await readText(manifest)));
  } catch (error) {
    throw new OptionsError([{ path: ['manifest'], text: (error as Error).message }]);
  }
}

/** The parser's error would quote the text, and the wrong file may hold a secret. */
function parseManifest(text: string): unknown {
  try {
    const json: unknown = JSON.parse(text);
    if (isObject(json) && json.format === 'graphql-codegen-mcp-manifest') return json;
  } catch {}
  throw new Error('`manifest` must be a JSON file as `emit: manifest` wrote it.');
}
