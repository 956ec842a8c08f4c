// Runs a command with the MCP inspector and conformance suite on its PATH, whatever Node this machine has:
// `npx tsx scripts/with-mcp-checkers.ts mcp-inspector --cli URL --method tools/list`.
import { withMcpCheckers } from './support/mcp-checkers.js';
import { main, runCommandLine } from './support/process.js';

await main(() => runCommandLine('npx tsx scripts/with-mcp-checkers.ts', withMcpCheckers));
