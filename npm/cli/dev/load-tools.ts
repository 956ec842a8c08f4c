import { runInThisContext } from 'node:vm';
import { readTools } from '../../manifest/index.js';
import type { ToolDefinition } from '../../runtime/index.js';

/** The manifest was just made from the project's own config, so its scalars' Zod expressions run as a module's do. */
export function loadTools(manifest: string): ToolDefinition[] {
  return manifest ? readTools(JSON.parse(manifest), (expression) => runInThisContext(`(z) => (${expression})`)) : [];
}
