// The official MCP conformance suite and inspector.
import { withNpmTools } from './npm-tools.js';
import type { Env } from './programs.js';

const CONFORMANCE_VERSION = '0.2.0-alpha.12';
const INSPECTOR_VERSION = '2.12.0';

/** The environment with `conformance`, `mcp-inspector` and Node 24 on its PATH. Installs what is missing. */
export function withMcpCheckers(): Env {
  return withNpmTools(`mcp-conformance-${CONFORMANCE_VERSION}-inspector-${INSPECTOR_VERSION}`, [
    `@modelcontextprotocol/conformance@${CONFORMANCE_VERSION}`,
    `@modelcontextprotocol/inspector@${INSPECTOR_VERSION}`,
  ]);
}
