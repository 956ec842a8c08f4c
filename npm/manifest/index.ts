// Tools from what `emit: manifest` writes. It loads neither the engine nor graphql-js.
import { requireFormat, type ToolDefinition } from '../runtime/module/index.js';
import { isObject } from '../support/index.js';
import { readTools } from './read.js';
import type { Manifest } from './types.js';

// These serve root-field tools and `dev`, and are no part of the documented interface.
export { operationReader, readTools, sourceOf } from './read.js';
export type { Manifest, OperationData } from './types.js';

/** The same tools as the module's `allMcpTools`. `manifest` is the parsed JSON, of which nothing is run as code. */
export function toolsFromManifest(manifest: unknown): ToolDefinition[] {
  if (!isObject(manifest) || manifest.format !== 'graphql-codegen-mcp-manifest')
    throw new TypeError('toolsFromManifest takes the parsed JSON of a file that `emit: manifest` wrote.');
  requireFormat(manifest.version as number, 'manifest');
  return readTools(manifest as unknown as Manifest);
}
