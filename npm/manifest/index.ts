// Tools from what `emit: manifest` writes. It loads neither the engine nor graphql-js.
import * as patterns from '../patterns/index.js';
import type { ToolDefinition } from '../runtime/module/index.js';
import { isObject } from '../support/index.js';
import * as read from './read/index.js';
import type { Manifest } from './types.js';

// These serve root-field tools and `dev`, and are no part of the documented interface.
export { sourceOf } from './read/index.js';
export type { Manifest, OperationData } from './types.js';

export function operationReader(
  manifest: Parameters<typeof read.operationReader>[0],
): ReturnType<typeof read.operationReader> {
  return read.operationReader(manifest, patterns);
}

export function readTools(manifest: Manifest, evaluate?: read.Evaluate): ToolDefinition[] {
  return read.readTools(manifest, { ...patterns, evaluate });
}

/** The same tools as the module's `allMcpTools`. `manifest` is the parsed JSON, of which nothing is run as code. */
export function toolsFromManifest(manifest: unknown): ToolDefinition[] {
  if (!isObject(manifest) || manifest.format !== 'graphql-codegen-mcp-manifest')
    throw new TypeError('toolsFromManifest takes the parsed JSON of a file that `emit: manifest` wrote.');
  return readTools(manifest as unknown as Manifest);
}
