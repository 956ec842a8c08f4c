// The official packer of MCP bundles.
import { withNpmTools } from './npm-tools.js';
import type { Env } from './programs.js';

const VERSION = '2.1.2';

/** The environment with `mcpb` on its PATH. Installs it if need be. */
export function withMcpb(): Env {
  return withNpmTools(`mcpb-${VERSION}`, [`@anthropic-ai/mcpb@${VERSION}`]);
}
