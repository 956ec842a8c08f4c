import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { StdioServerTransport, serveStdio as serveSdkStdio } from '@modelcontextprotocol/server/stdio';
import { log } from '../log.js';
import { createMcpServerFactory } from '../mcp-server.js';
import type { RunningServer, ServeOptions } from '../options.js';
import { settingsOf } from '../settings.js';
import { createToolbox, type Toolbox } from '../tools/toolbox.js';
import { closeOnSignal } from './signals.js';
import { waitUntil } from './wait.js';

export function serveStdio(options: ServeOptions): RunningServer<undefined> {
  if (options.auth) throw new TypeError('`auth` needs `port`: no token comes with a request on stdio.');
  const { drainTimeoutMs } = settingsOf(options);
  const toolbox = createToolbox(options);

  let running = 0;
  const call: Toolbox['call'] = (request) => {
    running++;
    return toolbox.call(request).finally(() => running--);
  };
  const createMcpServer = createMcpServerFactory({ ...toolbox, call }, options);

  const stdout = reserveStdout();
  const connection = serveSdkStdio(() => createMcpServer({}), {
    transport: new StdioServerTransport(process.stdin, stdout.stream),
    onerror: (error) => log(error.message),
  });

  return {
    url: undefined,
    close: closeOnSignal(async () => {
      await waitUntil(() => running === 0, performance.now() + drainTimeoutMs);
      // The SDK writes a result just after its handler returns.
      await nextTurn();
      await connection.close();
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
