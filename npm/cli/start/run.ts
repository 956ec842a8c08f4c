import { basename, dirname, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { messageOf } from '../../runtime/errors/index.js';
import { closeOnSignal, serveChanging } from '../../server/node/index.js';
import { log, OptionsError } from '../../support/index.js';
import { createChanges, summary } from '../changes.js';
import { readServerFile, type ServerFile } from '../server-file/index.js';
import type { StartFlags } from './index.js';
import { startTelemetry } from './telemetry.js';

export async function runStart(path: string, flags: StartFlags): Promise<void> {
  const changes = createChanges();
  onHangUp(changes.notify);
  const watch = flags.watch && (await import('../watch.js')).createWatcher(changes.notify);
  const read = (): Promise<ServerFile> =>
    readServerFile(path, watch && ((patterns) => watch(dirname(resolve(path)), [basename(path), ...patterns])));

  let served = await read();
  const flush = await startTelemetry(served.options.name);
  const server = await serveChanging(served.options).catch((error) => {
    throw served.placed(inTermsOfOptions(error));
  });
  if (flush) closeOnSignal(() => server.close().finally(flush));
  if (!server.url) log('Serving on stdio');

  async function reload(): Promise<void> {
    const next = await read();
    try {
      await server.reload(next.options);
    } catch (error) {
      throw next.placed(error);
    }
    log(`Reloaded ${summary(served.tools, next.tools)}`);
    served = next;
  }

  async function follow(): Promise<never> {
    for (;;) {
      await changes.next();
      await reload().catch((error) => {
        console.error(messageOf(error));
        log('Nothing was reloaded. The last good tools and options stay.');
      });
    }
  }
  // Not awaited: the process ends when the server does.
  void follow();
}

/** A terminal that closes sends the same signal, and must not leave its server behind. */
function onHangUp(reload: () => void): void {
  const terminals = [0, 1, 2].filter(isatty);
  process.on('SIGHUP', function listen() {
    if (terminals.every(isatty)) return reload();
    // Node aborts if it exits in any other way with its terminal gone.
    process.off('SIGHUP', listen).kill(process.pid, 'SIGHUP');
  });
}

function inTermsOfOptions(error: NodeJS.ErrnoException): Error {
  const fault = (key: string, text: string): Error => new OptionsError([{ path: [key], text: `\`${key}\` ${text}` }]);
  if (error.code === 'EADDRINUSE') return fault('port', 'is in use.');
  if (error.syscall === 'listen' || error.syscall === 'getaddrinfo') {
    return fault(error.code === 'EACCES' ? 'port' : 'host', `cannot be listened on (${error.code}).`);
  }
  if (error.code !== 'ERR_UNAUTHENTICATED_HOST') return error;
  return fault(
    'host',
    "is not loopback, and there is no `auth`: anyone who can reach it could call the API with this server's " +
      'credentials. Set `auth`, or `allowUnauthenticated: true` if something else guards it.',
  );
}
