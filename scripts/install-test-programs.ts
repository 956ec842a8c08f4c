// Installs the programs that several test files need. Those run side by side, and two installs in one folder would clash.
import { withMcpCheckers } from './support/mcp-checkers.js';
import { withMcpb } from './support/mcpb.js';
import { main } from './support/process.js';
import { NGINX, NODE_24, NODE_26, VALKEY, withProgram } from './support/programs.js';
import { OLDEST_NODE } from './versions/matrix.js';

await main(() => {
  for (const program of [OLDEST_NODE, NODE_24, NODE_26, NGINX, VALKEY]) withProgram(program);
  withMcpCheckers();
  withMcpb();
});
