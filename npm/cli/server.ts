// Starts the server of `serve` or `dev`, and speaks of it in terms of their flags.
import type { ToolDefinition } from '../runtime/index.js';
import type { RunningServer } from '../server/index.js';
import { log } from '../support/index.js';
import { isMutation, mutationPolicy } from './mutations.js';
import type { CallFlags, ServerFlags } from './options.js';
import { ownPackage } from './package.js';

export async function startServer<Server extends RunningServer>(
  flags: ServerFlags & CallFlags,
  start: (settings: ReturnType<typeof settingsOf>) => Promise<Server>,
  tools: ToolDefinition[],
): Promise<Server> {
  const server = await start(settingsOf(flags)).catch((error) => {
    throw inTermsOfFlags(error, flags);
  });
  if (mutationPolicy(flags) === 'deny' && tools.some(isMutation))
    log('To allow mutations, add --allow-mutation NAME or --allow-all-mutations.');
  if (!server.url) log('Serving on stdio');
  return server;
}

function settingsOf(flags: ServerFlags & CallFlags) {
  const { port, host, discovery, allowUnauthenticated, allowedHost: allowedHosts } = flags;
  const mutations = mutationPolicy(flags);
  return { version: ownPackage.version, mutations, port, host, discovery, allowUnauthenticated, allowedHosts };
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
