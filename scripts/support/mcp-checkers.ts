// The official MCP conformance suite and inspector. They do not run on Node 20, so they stay out of the root install.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './process.js';
import { cache, type Env, NODE_24, withProgram } from './programs.js';

const CONFORMANCE_VERSION = '0.2.0-alpha.12';
const INSPECTOR_VERSION = '2.12.0';

/** The environment with `conformance`, `mcp-inspector` and Node 24 on its PATH. Installs what is missing. */
export function withMcpCheckers(): Env {
  const env = withProgram(NODE_24);
  const prefix = join(cache, `mcp-conformance-${CONFORMANCE_VERSION}-inspector-${INSPECTOR_VERSION}`);
  // Written last, so that an interrupted install is done again.
  const installed = join(prefix, '.installed');
  if (!existsSync(installed)) {
    console.error(`Installing the MCP conformance suite and inspector in ${prefix}`);
    mkdirSync(prefix, { recursive: true });
    const packages = [
      `@modelcontextprotocol/conformance@${CONFORMANCE_VERSION}`,
      `@modelcontextprotocol/inspector@${INSPECTOR_VERSION}`,
    ];
    run('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', ...packages], env);
    writeFileSync(installed, '');
  }
  return { ...env, PATH: join(prefix, 'node_modules', '.bin') + delimiter + env.PATH };
}
