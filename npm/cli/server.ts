// Starts the server of `serve` or `dev`, and speaks of it in terms of their flags.

import type { RunningServer, ServeOptions } from '../server/index.js';
import { log } from '../support/index.js';
import { manifest } from './manifest.js';
import type { ServerFlags } from './options.js';

export type ServerSettings = Pick<
  ServeOptions,
  'version' | 'port' | 'host' | 'discovery' | 'allowUnauthenticated' | 'allowedHosts'
>;

export async function startServer<Server extends RunningServer>(
  flags: ServerFlags,
  start: (settings: ServerSettings) => Promise<Server>,
  deniesMutations: boolean,
): Promise<Server> {
  const { port, host, discovery, allowUnauthenticated, allowedHost: allowedHosts } = flags;
  const settings = { version: manifest.version, port, host, discovery, allowUnauthenticated, allowedHosts };
  const server = await start(settings).catch((error) => {
    throw inTermsOfFlags(error, flags);
  });
  if (deniesMutations) log('To allow mutations, add --allow-mutation NAME or --allow-all-mutations.');
  log(server.url ? `Listening on ${server.url}` : 'Serving on stdio');
  return server;
}

function inTermsOfFlags(cause: NodeJS.ErrnoException, { host, port }: ServerFlags): Error {
  if (cause.code === 'EADDRINUSE') return new Error(`Port ${port} is in use. Give another --port.`, { cause });
  if (cause.code !== 'ERR_UNAUTHENTICATED_HOST') return cause;
  return new Error(
    `Refusing to listen on ${host}: anyone who can reach it could call the API with this server's credentials. ` +
      'Add --allow-unauthenticated if something else guards it, or use `init` and give its server `auth`.',
    { cause },
  );
}
