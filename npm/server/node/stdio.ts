import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { StdioServerTransport, serveStdio as serveSdkStdio } from '@modelcontextprotocol/server/stdio';
import { log } from '../../runtime/support/index.js';
import { createMcpServerFactory } from '../mcp-server.js';
import type { ServeSettings } from '../options.js';
import { createToolbox, type Toolbox } from '../tools/index.js';
import type { RunningServer } from './index.js';
import { closeOnSignal } from './signals.js';
import { waitUntil } from './wait.js';

export function serveStdio(settings: ServeSettings): RunningServer<undefined> {
  if (settings.auth) throw new TypeError('`auth` needs `port`: no token comes with a request on stdio.');
  const toolbox = createToolbox(settings);

  let running = 0;
  const call: Toolbox['call'] = (request) => {
    running++;
    return toolbox.call(request).finally(() => running--);
  };
  const createMcpServer = createMcpServerFactory({ ...toolbox, call }, settings);

  const stdout = reserveStdout();
  const connection = serveSdkStdio(() => createMcpServer({}), {
    transport: new StdioServerTransport(process.stdin, stdout.stream),
    onerror: (error) => log(error.message),
  });

  return {
    url: undefined,
    close: closeOnSignal(async () => {
      await waitUntil(() => running === 0, performance.now() + settings.drainTimeoutMs);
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
