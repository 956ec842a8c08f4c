import type { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { log, once } from '../../support/index.js';
import { createMcpServerFactory } from '../sdk/index.js';
import type { ToolSource } from '../tools/index.js';
import type { RunningServer } from './index.js';
import { StdioTransport } from './stdio-transport.js';
import type { Unfinished } from './unfinished.js';
import { waitUntil } from './wait.js';

export function listen(tools: ToolSource, { settings, hasCalls, finish }: Unfinished): RunningServer {
  const createMcpServer = createMcpServerFactory(tools, settings);
  // The SDK may make one to answer a probe, and then keeps the last that it made.
  let mcpServer: McpServer | undefined;
  function connect(): McpServer {
    mcpServer = createMcpServer({ caller: { ...settings.localCaller }, isLasting: true });
    return mcpServer;
  }
  // It fails only if the client has gone.
  tools.onChange?.(() => void mcpServer?.server.sendToolListChanged().catch(() => {}));

  // One stray `console.log` would corrupt the protocol, so every other writer is sent to stderr.
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);

  const transport = new StdioTransport(write, () => void stop());
  const connection = serveStdio(connect, { transport, onerror: (error) => log(error.message) });
  const stop = once(async (): Promise<void> => {
    const deadline = performance.now() + settings.drainTimeoutMs;
    await waitUntil(() => transport.isClosed || (transport.unanswered.size === 0 && !hasCalls()), deadline);
    // That aborts what is still running.
    await connection.close();
    await finish(deadline);
  });
  // The client has gone, so no call is waited for.
  stdout.on('error', () => transport.close());

  async function close(): Promise<void> {
    await stop();
    await new Promise((resolve) => write('', resolve));
    stdout.write = write;
  }

  return { url: undefined, close };
}
