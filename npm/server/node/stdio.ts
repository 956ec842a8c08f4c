import { Writable } from 'node:stream';
import type { McpServer } from '@modelcontextprotocol/server';
import { serveStdio as serveSdkStdio } from '@modelcontextprotocol/server/stdio';
import { log, once } from '../../support/index.js';
import type { ServeSettings } from '../options.js';
import { createMcpServerFactory } from '../sdk/index.js';
import { openTools } from '../tools/index.js';
import type { RunningServer } from './index.js';
import { closeOnSignal } from './signals.js';
import { surviveClosedStderr } from './stderr.js';
import { DrainingTransport } from './stdio-transport.js';
import { watchUnfinished } from './unfinished.js';
import { waitUntil } from './wait.js';

export function serveStdio(given: ServeSettings): RunningServer<undefined> {
  if (given.auth) throw new TypeError('`auth` needs `port`: no token comes with a request on stdio.');
  const { settings, hasCalls, finish } = watchUnfinished(given);
  const tools = openTools(settings);
  const createMcpServer = createMcpServerFactory(tools, settings);
  // The SDK may make one to answer a probe, and then keeps the last that it made.
  let mcpServer: McpServer | undefined;
  function connect(): McpServer {
    mcpServer = createMcpServer({ caller: {} });
    return mcpServer;
  }
  // It fails only if the client has gone.
  tools.onChange?.(() => void mcpServer?.server.sendToolListChanged().catch(() => {}));

  let deadline = 0;
  const drain = once((): Promise<void> => {
    deadline = performance.now() + settings.drainTimeoutMs;
    return waitUntil(() => transport.isClosed || !(transport.hasUnanswered || hasCalls()), deadline);
  });

  surviveClosedStderr();
  const stdout = reserveStdout();
  const transport = new DrainingTransport(stdout.stream, drain);
  const connection = serveSdkStdio(connect, { transport, onerror: (error) => log(error.message) });
  // However the connection ends, that aborts what is still running.
  const finished = transport.closed.then(drain).then(() => finish(deadline));

  return {
    url: undefined,
    close: closeOnSignal(async () => {
      await drain();
      await connection.close();
      await transport.close();
      await finished;
      await stdout.release();
    }),
  };
}

/** One stray `console.log` would corrupt the protocol, so every other writer is sent to stderr. */
function reserveStdout(): { stream: Writable; release(): Promise<void> } {
  const { stdout, stderr } = process;
  const { write } = stdout;
  const stream = new Writable({
    decodeStrings: false,
    write: (text, encoding, done) => write.call(stdout, text, encoding, done),
  });
  const passError = (error: Error) => stream.destroy(error);
  stdout.on('error', passError);
  stdout.write = stderr.write.bind(stderr);

  return {
    stream,
    async release() {
      await new Promise((resolve) => stream.end(resolve));
      stdout.off('error', passError);
      stdout.write = write;
    },
  };
}
